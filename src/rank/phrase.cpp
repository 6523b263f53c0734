#include "rank/phrase.hpp"

#include <vector>

#include "base/strings.hpp"
#include "text/tokenizer.hpp"
#include "text/unicode.hpp"

namespace silica {
namespace {

/// A text's folded words run together.
struct Letters {
  Letters(std::string_view text, Range range) {
    Tokenizer tokenizer(text, range);
    for (Token token; tokenizer.next(token);) {
      if (!token.has_position()) continue;
      words.push_back(token.range);
      joined += token.folded;
      borders.push_back(joined.size());
    }
  }

  std::string joined;
  std::vector<size_t> borders{0};  ///< Of the words, in `joined`.
  std::vector<Range> words;        ///< In the text.
};

std::string literal_form(std::string_view text) {
  return lower_case(collapse_spaces(text));
}

bool spans_sentences(std::string_view literal) {
  return has_text(literal, ". ") || has_text(literal, "! ") || has_text(literal, "? ");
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
    if (!loose && (!spans_sentences(literal) || spans_sentences(literal_))) loose = Match{found};
  }
  return loose;
}

}  // namespace silica
