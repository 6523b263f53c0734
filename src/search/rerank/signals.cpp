#include "search/rerank/signals.hpp"

#include <cmath>

#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::search {
namespace {

std::string_view effective_stem(std::string_view path) {
  const std::string_view stem = file_stem(path);
  return has_word("__init__ index mod", stem) && contains(path, '/') ? file_name(parent_path(path)) : stem;
}

}  // namespace

float definition_weight(const SearchContext& search, const QueryTerm& term, const Weights& weights) {
  if (search.query.is_single_identifier) return weights.bare_definition;
  // A query that spells a name in plain words is weaker evidence of a name, and one capitalised word is the weakest.
  if (term.is_joined) return weights.bare_definition * weights.joined_name;
  return weights.definition * (term.kind == analysis::TokenKind::compound ? 1 : weights.plain_name);
}

float definition_signal(const SearchContext& search, const Section& symbol, const Weights& weights) {
  const bool only_declares = symbol.kind == SectionKind::prototype || symbol.kind == SectionKind::impl;
  const std::vector<std::string_view> names = split(symbol.title, '.');
  const bool is_constructor = names.size() > 1 && names.back() == names[names.size() - 2];
  const std::string joined = replace_all(ascii_lower(symbol.name()), "_", "");
  float best = 0;
  for (const QueryTerm& term : search.query.terms) {
    if (term.identifier.empty()) continue;
    const std::string_view own_name = std::string_view(term.identifier).substr(term.identifier.rfind('.') + 1);
    float likeness = 0;
    if (symbol.title == term.identifier || symbol.title.ends_with('.' + term.identifier)) {
      likeness = 1;
    } else if (symbol.name() == own_name) {
      likeness = weights.name_only;
    } else if (joined == replace_all(ascii_lower(own_name), "_", "")) {
      likeness = term.is_joined ? 1 : weights.other_spelling;
    }
    best = std::max(best, likeness * definition_weight(search, term, weights));
  }
  return best * (only_declares || is_constructor ? weights.declaration : 1);
}

float file_name_signal(const SearchContext& search, const TermMatcher& matcher, std::string_view path,
                       index::ContentKind kind) {
  std::vector<float> strengths(search.terms.size());
  float words = 0;
  float spelt = 0;
  bool whole_is_spelt = false;
  analysis::Tokenizer tokenizer(effective_stem(path));
  for (analysis::Token token; tokenizer.next(token);) {
    float best = 0;
    for (uint32_t term = 0; term < strengths.size(); ++term) {
      const std::string& folded = search.query.terms[term].folded;
      const size_t shorter = std::min(folded.size(), token.folded.size());
      const bool is_prefix = !search.query.terms[term].is_joined && shorter >= k_limits.shortest_prefix &&
                             common_prefix_length(folded, token.folded) == shorter;
      const float strength = matcher.is_variant(token.folded, term) ? 1 : is_prefix ? search.weights[kind].prefix : 0;
      strengths[term] = std::max(strengths[term], strength);
      best = std::max(best, strength);
    }
    whole_is_spelt |= token.kind == analysis::TokenKind::compound && best == 1;
    words += token.has_position() ? 1.0F : 0;
    spelt += token.has_position() ? best : 0;
  }
  float share = 0;
  for (size_t term = 0; term < strengths.size(); ++term)
    share += strengths[term] * search.term_weights[kind][term].in_chunk;
  return words == 0 ? 0 : std::sqrt(share) * (whole_is_spelt ? 1 : spelt / words);
}

float folder_signal(const SearchContext& search, const TermMatcher& matcher, std::string_view path,
                    index::ContentKind kind) {
  std::vector<bool> seen(search.terms.size());
  float share = 0;
  for (const Occurrence& found : matcher.find(path, Range::between(0, parent_path(path).size()))) {
    if (!seen[found.term]) share += search.term_weights[kind][found.term].in_chunk;
    seen[found.term] = true;
  }
  return share;
}

}  // namespace silica::search
