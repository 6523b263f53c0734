#include "search/query/phrase.hpp"

#include <vector>

#include "analysis/sentences.hpp"
#include "analysis/tokenizer.hpp"
#include "analysis/unicode.hpp"
#include "util/strings.hpp"

namespace silica::search {
namespace {

/// A text's folded words run together.
struct Letters {
  Letters(std::string_view text, Range range) {
    analysis::Tokenizer tokenizer(text, range);
    for (analysis::Token token; tokenizer.next(token);) {
      if (!token.has_position()) continue;
      words.push_back(token.range);
      joined += token.folded;
      borders.push_back(joined.size());
    }
  }

  std::string joined;
  std::vector<size_t> borders{0};  ///< These are the borders of the words in `joined`.
  std::vector<Range> words;        ///< These are the words' places in the text.
};

std::string literal_form(std::string_view text) {
  return analysis::lower_case(collapse_spaces(text));
}

bool spans_sentences(std::string_view literal) {
  return contains(literal, ". ") || contains(literal, "! ") || contains(literal, "? ");
}

/// The dot of an abbreviation ends no sentence, and a line's end is only white space here.
bool has_sentence_end(std::string_view text) {
  const std::string line = collapse_spaces(text);
  return spans_sentences(line) &&
         analysis::split_sentences(line, Range::between(0, line.size()), line.size()).size() > 1;
}

}  // namespace

Phrase::Phrase(std::string_view quoted) : text_(collapse_spaces(quoted)) {
  const Letters own(quoted, Range::between(0, quoted.size()));
  letters_ = own.joined;
  if (!own.words.empty()) literal_ = literal_form(Range{own.words.front().begin, own.words.back().end}.of(quoted));
}

std::optional<Phrase::Match> Phrase::find(std::string_view text, Range range) const {
  if (letters_.empty()) return std::nullopt;
  const Letters all(text, range);
  std::optional<Match> loose;
  for (size_t at = all.joined.find(letters_); at != std::string::npos; at = all.joined.find(letters_, at + 1)) {
    const auto first = std::ranges::lower_bound(all.borders, at);
    const auto end = std::ranges::lower_bound(all.borders, at + letters_.size());
    if (*first != at || *end != at + letters_.size()) continue;
    const Range found{all.words[first - all.borders.begin()].begin, all.words[end - all.borders.begin() - 1].end};
    const std::string literal = literal_form(found.of(text));
    if (literal == literal_) return Match{found, true};
    if (!loose && (spans_sentences(literal_) || !has_sentence_end(found.of(text)))) loose = Match{found};
  }
  return loose;
}

std::optional<Phrase::Match> Phrase::find_across(std::string_view text, uint32_t page_break) const {
  constexpr size_t k_max_furniture = 1500;
  const size_t context = k_max_furniture + 2 * literal_.size();
  const size_t begin = page_break > context ? text.rfind('\n', page_break - context) + 1 : 0;
  const size_t end = std::min(text.find('\n', page_break + context), text.size());
  const Letters all(text, Range::between(begin, end));
  std::vector<size_t> line_starts;  // These are the numbers of the words that begin a line.
  for (size_t word = 1; word < all.words.size(); ++word) {
    if (contains(Range{all.words[word - 1].end, all.words[word].begin}.of(text), '\n')) line_starts.push_back(word);
  }
  const std::string_view joined = all.joined;
  const auto goes_on = [&](std::string_view rest) {
    return std::ranges::any_of(line_starts, [&](size_t word) {
      return all.words[word].begin >= page_break && joined.substr(all.borders[word]).starts_with(rest) &&
             std::ranges::binary_search(all.borders, all.borders[word] + rest.size());
    });
  };
  for (const size_t cut : line_starts) {
    if (all.words[cut - 1].end > page_break) break;
    for (size_t first = cut; first-- > 0;) {
      if (all.borders[cut] - all.borders[first] >= letters_.size()) break;
      const std::string_view head = joined.substr(all.borders[first], all.borders[cut] - all.borders[first]);
      if (letters_.starts_with(head) && goes_on(std::string_view(letters_).substr(head.size())))
        return Match{{all.words[first].begin, all.words[cut - 1].end}};
    }
  }
  return std::nullopt;
}

}  // namespace silica::search
