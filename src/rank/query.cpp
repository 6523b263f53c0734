#include "rank/query.hpp"

#include <set>
#include <span>
#include <unordered_map>
#include <utility>

#include "base/strings.hpp"
#include "index/term_key.hpp"
#include "rank/quotations.hpp"
#include "text/unicode.hpp"
#include "text/utf8.hpp"

namespace silica {
namespace {

struct Word {
  std::string folded;
  std::string_view written;
  TokenKind kind;
  bool in_pair = false;
  bool is_stop = false;
  std::bitset<k_most_phrases> phrases;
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

void mark_stop_words(std::string_view text, const std::vector<Tongue>& latin, std::vector<Word>& words) {
  const Tongues tongues = stop_tongues(words, latin);
  const bool has_lower_case = std::ranges::any_of(text, is_lower);
  const auto is_stop_word = [&](const Word& word) {
    const bool is_acronym = has_lower_case && word.written.size() > 1 && std::ranges::all_of(word.written, is_upper);
    const Tongues own = tongues | bit_of(tongue_of_word(word.folded, Tongue::english));
    return word.kind == TokenKind::word && !is_acronym && (stop_word_tongues(word.folded) & own) != 0;
  };
  if (std::ranges::all_of(words, is_stop_word)) return;
  for (Word& word : words) word.is_stop = is_stop_word(word);
}

bool has_position(const Word& word) {
  return Token{.kind = word.kind}.has_position();
}

std::vector<Phrase> mark_phrases(std::string_view text, std::vector<Word>& words) {
  const auto word_at = [&](size_t offset) {
    return std::ranges::lower_bound(words, &text[offset], {}, [](const Word& word) { return word.written.data(); });
  };
  std::vector<Phrase> phrases;
  for (const Range quotation : find_quotations(text)) {
    if (phrases.size() == k_most_phrases) break;
    const std::span quoted(word_at(quotation.begin), word_at(quotation.end));
    if (quoted.empty()) continue;
    const bool only_stops = std::ranges::all_of(quoted, &Word::is_stop);
    for (Word& word : quoted) {
      word.is_stop &= !only_stops;
      word.phrases[phrases.size()] = word.kind != TokenKind::compound;
    }
    phrases.emplace_back(quotation.of(text));
  }
  return phrases;
}

class QueryBuilder {
 public:
  QueryBuilder(std::string_view text, const Totals& corpus)
      : text_(text), latin_(latin_tongues(corpus)), words_(words_of(text)) {}

  Query build() {
    mark_stop_words(text_, latin_, words_);
    query_.phrases = mark_phrases(text_, words_);
    query_.is_bare = std::ranges::none_of(trim(text_), is_space);
    std::optional<uint32_t> previous;
    uint32_t distance = 0;
    for (size_t i = 0; i < words_.size(); ++i) {
      distance += has_position(words_[i]) ? 1 : 0;
      if (words_[i].is_stop) continue;
      const uint32_t term = add_word(i);
      if (!has_position(words_[i])) continue;
      const Neighbours pair{previous.value_or(term), term, std::exchange(distance, 0)};
      if (pair.first != term && !contains(query_.neighbours, pair)) query_.neighbours.push_back(pair);
      previous = term;
    }
    add_joined_words();
    return std::move(query_);
  }

 private:
  uint32_t add_term(const std::string& folded, TokenKind kind, bool is_joined) {
    const auto family_in = [&](Tongue tongue) { return term_family(folded, tongue_of_word(folded, tongue)); };
    const auto [found, is_new] = by_family_.emplace(family_in(latin_.front()), query_.terms.size());
    if (is_new) query_.terms.push_back({.folded = folded, .kind = kind, .is_joined = is_joined});
    QueryTerm& term = query_.terms[found->second];
    for (const Tongue tongue : latin_) {
      if (std::string family = family_in(tongue); !contains(term.families, family))
        term.families.push_back(std::move(family));
    }
    return found->second;
  }

  uint32_t add_word(size_t index) {
    const Word& word = words_[index];
    const uint32_t number = add_term(word.folded, word.kind, false);
    QueryTerm& term = query_.terms[number];
    term.phrases |= word.phrases;
    // Text that writes `GitHub` as "github" has all that the query's parts ask for.
    if (word.kind == TokenKind::compound) whole_ = number;
    if (word.kind == TokenKind::part && whole_ != number) {
      for (const std::string& family : query_.terms[whole_].families) {
        if (!contains(term.families, family)) term.families.push_back(family);
      }
    }
    note_identifier(index, term);
    note_wish(word.folded);
    // A letter that is part of a pair helps to rank, but only the pair is worth reporting.
    if (word.kind == TokenKind::character && word.in_pair) return number;
    std::string spelling = lower_case(word.written);
    std::erase(spelling, '\n');
    if (!contains(term.spellings, spelling)) term.spellings.push_back(std::move(spelling));
    return number;
  }

  /// An identifier has several parts, a capital in mid-sentence, a qualifier, backticks or brackets, or stands alone.
  void note_identifier(size_t index, QueryTerm& term) const {
    const Word& word = words_[index];
    if (word.kind != TokenKind::word && word.kind != TokenKind::compound) return;
    const auto own_begin = static_cast<size_t>(word.written.data() - text_.data());
    size_t begin = own_begin;
    size_t end = begin + word.written.size();
    while (end < text_.size() && text_[end] == '_') ++end;
    while (begin > 0 && (is_word_char(text_[begin - 1]) || contains(std::string_view(".:$~"), text_[begin - 1])))
      --begin;
    const std::string_view after = text_.substr(end);
    if (query_.is_bare && (after.starts_with('.') || after.starts_with("::"))) return;  // only a qualifier
    const bool is_marked = begin < own_begin || after.starts_with('(') || after.starts_with('`') ||
                           (index > 0 && is_upper(word.written[0]));
    if (word.kind != TokenKind::compound && !is_marked && !query_.is_bare) return;
    term.identifier = replace_all(text_.substr(begin, end - begin), "::", ".");
    const auto parts_end = std::find_if(words_.begin() + static_cast<ptrdiff_t>(index) + 1, words_.end(),
                                        [](const Word& next) { return next.kind != TokenKind::part; });
    term.identifier_words =
        std::max<uint32_t>(1, static_cast<uint32_t>(static_cast<size_t>(parts_end - words_.begin()) - index - 1));
  }

  void note_wish(std::string_view word) {
    constexpr std::array<std::string_view, k_file_role_count> k_wishes{
        "", "test tests tested testing spec specs fixture fixtures",
        "example examples sample samples demo benchmark benchmarks", "generated vendored",
        "config configuration configured settings json yaml toml xml css translation translations log logs"};
    for (size_t role = 0; role < k_wishes.size(); ++role) query_.wants[role] |= has_word(k_wishes[role], word);
  }

  /// "rate limiter" also looks for `RateLimiter` and `ratelimiter`, and a short query for all its words as one name.
  void add_joined_words() {
    constexpr size_t k_most_joined = 40;
    constexpr size_t k_longest_name = 8;
    const auto is_plain = [](const Word& word) { return word.kind == TokenKind::word && is_ascii(word.folded[0]); };
    for (size_t i = 1; i < words_.size() && i < k_most_joined; ++i) {
      const Word& first = words_[i - 1];
      const Word& second = words_[i];
      if (is_plain(first) && is_plain(second) && !first.is_stop && !second.is_stop)
        add_term(first.folded + second.folded, TokenKind::compound, true);
    }
    if (words_.size() < 2 || words_.size() > k_longest_name || !std::ranges::all_of(words_, is_plain)) return;
    std::string whole;
    for (const Word& word : words_) whole += word.folded;
    QueryTerm& term = query_.terms[add_term(whole, TokenKind::compound, true)];
    term.identifier = whole;
    term.identifier_words = static_cast<uint32_t>(words_.size());
  }

  std::string_view text_;
  std::vector<Tongue> latin_;
  std::vector<Word> words_;
  Query query_;
  uint32_t whole_ = 0;  ///< The term of the last compound.
  std::unordered_map<std::string, uint32_t> by_family_;
};

}  // namespace

Query parse_query(std::string_view text, const Totals& corpus) {
  return QueryBuilder(text, corpus).build();
}

}  // namespace silica
