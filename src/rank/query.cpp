#include "rank/query.hpp"

#include <set>
#include <unordered_map>

#include "base/strings.hpp"
#include "index/term_key.hpp"
#include "text/unicode.hpp"

namespace silica {
namespace {

struct Word {
  std::string folded;
  std::string_view written;
  TokenKind kind;
  bool in_pair = false;
};

std::vector<Word> words_of(std::string_view text) {
  std::vector<Word> words;
  Tokenizer tokenizer(text);
  for (Token token; tokenizer.next(token);) {
    const bool after_pair = !words.empty() && words.back().kind == TokenKind::pair;
    if (token.kind == TokenKind::pair && !words.empty()) words.back().in_pair = true;
    words.push_back({std::string(token.folded), token.range.of(text), token.kind, after_pair});
  }
  return words;
}

/// The tongues of the corpus's Latin-script words, commonest first.
std::vector<Tongue> latin_tongues(const Totals& corpus) {
  std::vector<Tongue> tongues;
  for (size_t tongue = 0; tongue < k_tongue_count; ++tongue) {
    if (corpus.by_tongue[tongue] > 0) tongues.push_back(static_cast<Tongue>(tongue));
  }
  std::ranges::stable_sort(tongues, std::greater(), [&](Tongue t) { return corpus.by_tongue[static_cast<size_t>(t)]; });
  if (tongues.empty()) tongues.push_back(Tongue::english);
  return tongues;
}

/// One German file must not make "die" a stop word, so a rarer tongue counts only if the query shows it twice.
Tongues stop_tongues(const std::vector<Word>& words, const std::vector<Tongue>& latin) {
  const Tongues usual = bit_of(Tongue::english) | bit_of(latin.front());
  Tongues chosen = usual;
  for (const Tongue tongue : latin) {
    std::set<std::string_view> shown;
    for (const Word& word : words) {
      const Tongues stops = stop_word_tongues(word.folded);
      if ((stops & bit_of(tongue)) != 0 && (stops & usual) == 0) shown.insert(word.folded);
    }
    if (shown.size() >= 2) chosen |= bit_of(tongue);
  }
  return chosen;
}

void drop_stop_words(std::string_view text, const std::vector<Tongue>& latin, std::vector<Word>& words) {
  const Tongues tongues = stop_tongues(words, latin);
  const bool has_lower_case = std::ranges::any_of(text, is_lower);
  const auto is_stop_word = [&](const Word& word) {
    const bool is_acronym = has_lower_case && word.written.size() > 1 && std::ranges::all_of(word.written, is_upper);
    const Tongues own = tongues | bit_of(tongue_of_word(word.folded, Tongue::english));
    return word.kind == TokenKind::word && !is_acronym && (stop_word_tongues(word.folded) & own) != 0;
  };
  if (!std::ranges::all_of(words, is_stop_word)) std::erase_if(words, is_stop_word);
}

}  // namespace

std::vector<QueryTerm> parse_query(std::string_view text, const Totals& corpus) {
  const std::vector<Tongue> latin = latin_tongues(corpus);
  std::vector<Word> words = words_of(text);
  drop_stop_words(text, latin, words);

  std::vector<QueryTerm> terms;
  std::unordered_map<std::string, size_t> by_family;
  for (const Word& word : words) {
    const auto family_in = [&](Tongue tongue) { return term_family(word.folded, tongue_of_word(word.folded, tongue)); };
    const auto [found, is_new] = by_family.emplace(family_in(latin.front()), terms.size());
    if (is_new) terms.push_back({word.folded, word.kind});
    QueryTerm& term = terms[found->second];
    for (const Tongue tongue : latin) {
      if (std::string family = family_in(tongue); !contains(term.families, family))
        term.families.push_back(std::move(family));
    }
    // A letter that is part of a pair helps to rank, but only the pair is worth reporting.
    if (word.kind == TokenKind::character && word.in_pair) continue;
    std::string spelling = lower_case(word.written);
    std::erase(spelling, '\n');
    if (!contains(term.spellings, spelling)) term.spellings.push_back(std::move(spelling));
  }
  return terms;
}

}  // namespace silica
