#include "search/snippet/term_matcher.hpp"

#include <algorithm>

namespace silica::search {

TermMatcher::TermMatcher(const std::vector<std::span<const std::string>>& variants) {
  for (uint32_t term = 0; term < variants.size(); ++term) {
    for (const std::string& variant : variants[term]) {
      terms_by_variant_.emplace(variant, term);
      prefilter_.set(prefilter_hash(variant));
    }
  }
}

size_t TermMatcher::prefilter_hash(std::string_view word) {
  if (word.empty()) return 0;
  return (static_cast<uint8_t>(word.front()) * size_t{131} + static_cast<uint8_t>(word.back()) + word.size() * 769) %
         4096;
}

std::vector<Occurrence> TermMatcher::find(std::string_view text, Range range) const {
  std::vector<Occurrence> found;
  analysis::Tokenizer tokenizer(text, range);
  uint32_t position = 0;
  for (analysis::Token token; tokenizer.next(token); position += token.has_position() ? 1 : 0) {
    if (!prefilter_[prefilter_hash(token.folded)]) continue;
    const auto [first, last] = terms_by_variant_.equal_range(token.folded);
    for (auto match = first; match != last; ++match) found.push_back({token.range, match->second, position});
  }
  return found;
}

bool TermMatcher::is_variant(std::string_view folded, uint32_t term) const {
  if (!prefilter_[prefilter_hash(folded)]) return false;
  const auto [first, last] = terms_by_variant_.equal_range(folded);
  return std::any_of(first, last, [&](const auto& match) { return match.second == term; });
}

}  // namespace silica::search
