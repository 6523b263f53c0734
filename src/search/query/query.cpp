#include "search/query/query.hpp"

#include <span>
#include <unordered_map>
#include <utility>

#include "analysis/unicode.hpp"
#include "index/term_key.hpp"
#include "search/query/quotations.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::search {
namespace {

struct Word : analysis::QueryWord {
  std::string_view written;
  bool in_bigram = false;
  std::bitset<k_max_phrases> phrases;
};

std::vector<Word> words_of(std::string_view text, std::span<const analysis::Analyzer> analyzers) {
  std::vector<Word> words;
  for (const analysis::QueryWord& word : analysis::analyze_query(text, analyzers)) {
    const bool after_bigram = !words.empty() && words.back().kind == analysis::TokenKind::bigram;
    if (word.kind == analysis::TokenKind::bigram && !words.empty()) words.back().in_bigram = true;
    words.push_back({word, word.range.of(text), after_bigram});
  }
  return words;
}

/// There is one analyzer for each language that the indexed files are in, commonest first.
std::vector<analysis::Analyzer> analyzers_of(const index::CorpusStats& corpus) {
  std::vector<analysis::Analyzer> analyzers;
  for (size_t language = 0; language < analysis::k_language_count; ++language) {
    if (corpus.by_language[language] > 0) analyzers.emplace_back(static_cast<analysis::NaturalLanguage>(language));
  }
  std::ranges::stable_sort(analyzers, std::greater(), [&](const analysis::Analyzer& analyzer) {
    return corpus.by_language[static_cast<size_t>(analyzer.language())];
  });
  if (analyzers.empty()) analyzers.emplace_back();
  return analyzers;
}

bool has_position(const Word& word) {
  return analysis::Token{.kind = word.kind}.has_position();
}

std::vector<Phrase> mark_phrases(std::string_view text, std::vector<Word>& words) {
  const auto word_at = [&](size_t offset) {
    return std::ranges::lower_bound(words, &text[offset], {}, [](const Word& word) { return word.written.data(); });
  };
  std::vector<Phrase> phrases;
  for (const Range quotation : find_quotations(text)) {
    if (phrases.size() == k_max_phrases) break;
    const std::span quoted(word_at(quotation.begin), word_at(quotation.end));
    if (quoted.empty()) continue;
    const bool only_stops = std::ranges::all_of(quoted, &Word::is_stop);
    for (Word& word : quoted) {
      word.is_stop &= !only_stops;
      word.phrases[phrases.size()] = word.kind != analysis::TokenKind::compound;
    }
    phrases.emplace_back(quotation.of(text));
  }
  return phrases;
}

class QueryBuilder {
 public:
  QueryBuilder(std::string_view text, const index::CorpusStats& corpus)
      : text_(text), analyzers_(analyzers_of(corpus)), words_(words_of(text, analyzers_)) {}

  Query build(Quotes quotes) {
    if (quotes == Quotes::phrases) query_.phrases = mark_phrases(text_, words_);
    query_.is_single_identifier = std::ranges::none_of(trim(text_), is_space);
    std::optional<uint32_t> previous;
    uint32_t distance = 0;
    for (size_t i = 0; i < words_.size(); ++i) {
      distance += has_position(words_[i]) ? 1 : 0;
      if (words_[i].is_stop) continue;
      const uint32_t term = add_word(i);
      query_.words.push_back({term, words_[i].range, words_[i].kind});
      if (!has_position(words_[i])) continue;
      const QueryBigram pair{previous.value_or(term), term, std::exchange(distance, 0)};
      if (pair.first != term && !contains(query_.bigrams, pair)) query_.bigrams.push_back(pair);
      previous = term;
    }
    add_joined_words();
    return std::move(query_);
  }

 private:
  uint32_t add_term(const std::string& folded, analysis::TokenKind kind, bool is_joined) {
    const auto [found, is_new] =
        by_stem_prefix_.emplace(index::stem_prefix_of(folded, analyzers_.front()), query_.terms.size());
    if (is_new) query_.terms.push_back({.folded = folded, .kind = kind, .is_joined = is_joined});
    QueryTerm& term = query_.terms[found->second];
    for (const analysis::Analyzer& analyzer : analyzers_) {
      if (std::string stem_prefix = index::stem_prefix_of(folded, analyzer); !contains(term.stem_prefixes, stem_prefix))
        term.stem_prefixes.push_back(std::move(stem_prefix));
    }
    return found->second;
  }

  uint32_t add_word(size_t index) {
    const Word& word = words_[index];
    const uint32_t number = add_term(word.folded, word.kind, false);
    QueryTerm& term = query_.terms[number];
    term.phrases |= word.phrases;
    // Text that writes `GitHub` as "github" has all that the query's parts ask for.
    if (word.kind == analysis::TokenKind::compound) whole_ = number;
    if (word.kind == analysis::TokenKind::subword && whole_ != number) {
      for (const std::string& stem_prefix : query_.terms[whole_].stem_prefixes) {
        if (!contains(term.stem_prefixes, stem_prefix)) term.stem_prefixes.push_back(stem_prefix);
      }
    }
    note_identifier(index, term);
    detect_role_intent(word.folded);
    // A letter that is part of a pair helps to rank, but only the pair is worth reporting.
    if (word.kind == analysis::TokenKind::unigram && word.in_bigram) return number;
    std::string spelling = analysis::lower_case(word.written);
    std::erase(spelling, '\n');
    if (!contains(term.surface_forms, spelling)) term.surface_forms.push_back(std::move(spelling));
    return number;
  }

  /// An identifier has several parts, a capital in mid-sentence, a qualifier, backticks or brackets, or stands alone.
  void note_identifier(size_t index, QueryTerm& term) const {
    const Word& word = words_[index];
    if (word.kind != analysis::TokenKind::word && word.kind != analysis::TokenKind::compound) return;
    const auto own_begin = static_cast<size_t>(word.written.data() - text_.data());
    size_t begin = own_begin;
    size_t end = begin + word.written.size();
    while (end < text_.size() && text_[end] == '_') ++end;
    while (begin > 0 && (is_word_char(text_[begin - 1]) || contains(std::string_view(".:#$~"), text_[begin - 1])))
      --begin;
    const std::string_view after = text_.substr(end);
    if (query_.is_single_identifier && (after.starts_with('.') || after.starts_with("::") || after.starts_with('#')))
      return;  // It only qualifies a name.
    const bool is_marked = begin < own_begin || after.starts_with('(') || after.starts_with('`') ||
                           (index > 0 && is_upper(word.written[0]));
    if (word.kind != analysis::TokenKind::compound && !is_marked && !query_.is_single_identifier) return;
    term.identifier = replace_all(replace_all(text_.substr(begin, end - begin), "::", "."), "#", ".");
    const auto parts_end = std::find_if(words_.begin() + static_cast<ptrdiff_t>(index) + 1, words_.end(),
                                        [](const Word& next) { return next.kind != analysis::TokenKind::subword; });
    term.identifier_words =
        std::max<uint32_t>(1, static_cast<uint32_t>(static_cast<size_t>(parts_end - words_.begin()) - index - 1));
  }

  void detect_role_intent(std::string_view word) {
    constexpr std::array<std::string_view, index::k_file_role_count> k_role_words{
        "", "test tests tested testing spec specs fixture fixtures",
        "example examples sample samples demo benchmark benchmarks", "generated vendored",
        "config configuration configured settings json yaml toml xml css translation translations log logs"};
    for (size_t role = 0; role < k_role_words.size(); ++role)
      query_.requested_roles[role] |= has_word(k_role_words[role], word);
  }

  /// "rate limiter" also looks for `RateLimiter` and `ratelimiter`, and a short query for all its words as one name.
  void add_joined_words() {
    constexpr size_t k_max_joined = 40;
    constexpr size_t k_max_name_length = 8;
    const auto is_plain = [](const Word& word) {
      return word.kind == analysis::TokenKind::word && is_ascii(word.folded[0]);
    };
    for (size_t i = 1; i < words_.size() && i < k_max_joined; ++i) {
      const Word& first = words_[i - 1];
      const Word& second = words_[i];
      if (!is_plain(first) || !is_plain(second) || first.is_stop || second.is_stop) continue;
      constexpr auto k_kind = analysis::TokenKind::compound;
      query_.words.push_back(
          {add_term(first.folded + second.folded, k_kind, true), {first.range.begin, second.range.end}, k_kind});
    }
    if (words_.size() < 2 || words_.size() > k_max_name_length || !std::ranges::all_of(words_, is_plain)) return;
    std::string whole;
    for (const Word& word : words_) whole += word.folded;
    QueryTerm& term = query_.terms[add_term(whole, analysis::TokenKind::compound, true)];
    term.identifier = whole;
    term.identifier_words = static_cast<uint32_t>(words_.size());
  }

  std::string_view text_;
  std::vector<analysis::Analyzer> analyzers_;
  std::vector<Word> words_;
  Query query_;
  uint32_t whole_ = 0;  ///< The term of the last compound.
  std::unordered_map<std::string, uint32_t> by_stem_prefix_;
};

}  // namespace

Query parse_query(std::string_view text, const index::CorpusStats& corpus, Quotes quotes) {
  return QueryBuilder(text, corpus).build(quotes);
}

}  // namespace silica::search
