#include "analysis/sentences.hpp"

#include <array>

#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::analysis {
namespace {

class Pieces {
 public:
  Pieces(std::string_view text, size_t longest) : text_(text), longest_(longest) {}

  void add(size_t begin, size_t end) {
    while (end > begin && is_space(text_[end - 1])) --end;
    while (begin < end) {
      const std::string_view rest = text_.substr(begin, end - begin);
      const std::string_view piece = cut(rest);
      if (!trim(piece).empty()) pieces_.push_back(Range::between(begin, begin + trim_right(piece).size()));
      begin = end - trim_left(rest.substr(piece.size())).size();
    }
  }

  std::vector<Range> take() { return std::move(pieces_); }

 private:
  std::string_view cut(std::string_view rest) const {
    const std::string_view fitting = first_characters(rest, longest_);
    if (fitting.size() == rest.size() || is_space(rest[fitting.size()])) return fitting;
    for (const std::string_view breaks : {"\n", " \t", ",;:/|()[]{}<>"}) {
      const size_t at = fitting.find_last_of(breaks);
      if (at != std::string_view::npos && at >= fitting.size() / (breaks == "\n" ? 2 : 8)) {
        return fitting.substr(0, at + 1);
      }
    }
    return fitting;
  }

  std::string_view text_;
  size_t longest_;
  std::vector<Range> pieces_;
};

bool is_abbreviation(std::string_view before_dot) {
  size_t letters = 0;
  while (letters < before_dot.size() && letters < 8 && is_letter(before_dot[before_dot.size() - 1 - letters]))
    ++letters;
  const std::string_view word = before_dot.substr(before_dot.size() - letters);
  return letters == 1 || has_word("al approx cf Dr Eq etc Fig fig Figs Mr Mrs Ms No Prof St vs", word);
}

/// If a sentence ends with the character at `at`, this returns the offset past it and its closing quotes; else 0.
size_t sentence_end(std::string_view text, size_t at) {
  const char c = text[at];
  if (c == '.' || c == '!' || c == '?') {
    size_t end = at + 1;
    while (end < text.size() && end < at + 4 && contains(std::string_view("\"')]*_"), text[end])) ++end;
    if (end >= text.size() || !is_space(text[end])) return 0;
    const std::string_view next = trim_left(text.substr(end, 16));
    if (!next.empty() && is_lower(next.front())) return 0;
    return c == '.' && is_abbreviation(text.substr(0, at)) ? 0 : end;
  }
  if (is_ascii(c) || is_continuation(c)) return 0;
  const char32_t character = next_character(text, at);
  return contains(std::u32string_view(U"。！？；।؟"), character) ? at : 0;
}

/// Whether a line break parts two blocks, rather than wrap one paragraph.
bool parts_blocks(std::string_view line, std::string_view rest) {
  constexpr size_t k_short_line = 40;
  constexpr size_t k_unwrapped_line = 200;
  if (line.size() < k_short_line || line.size() > k_unwrapped_line || line.front() == '#') return true;
  const std::string_view next = trim_left(take_line(rest));
  if (next.empty() || contains(std::string_view("#|>"), next.front()) || next.starts_with("```")) return true;
  const size_t marker = next.find_first_not_of("0123456789");
  if (marker == std::string_view::npos || marker + 1 >= next.size() || next[marker + 1] != ' ') return false;
  return contains(std::string_view(marker == 0 ? "-*+" : ".)"), next[marker]);
}

}  // namespace

std::vector<Range> split_sentences(std::string_view text, Range range, size_t longest) {
  text = text.substr(0, range.end);
  Pieces pieces(text, longest);
  size_t begin = range.begin;
  size_t line_begin = range.begin;
  for (size_t at = range.begin; at < range.end; ++at) {
    if (text[at] == '\n') {
      if (at <= begin || parts_blocks(text.substr(line_begin, at - line_begin), text.substr(at + 1))) {
        pieces.add(begin, at);
        begin = at + 1;
      }
      line_begin = at + 1;
    } else if (const size_t end = sentence_end(text, at); end != 0 && !(is_digit(text[begin]) && at - begin < 3)) {
      pieces.add(begin, end);
      for (begin = end; begin < range.end && text[begin] == ' ';) ++begin;
      at = begin - 1;
    }
  }
  pieces.add(begin, range.end);
  return pieces.take();
}

std::vector<Range> split_lines(std::string_view text, Range range, size_t longest) {
  Pieces pieces(text, longest);
  for (std::string_view rest = range.of(text); !rest.empty();) {
    const size_t begin = range.end - rest.size();
    pieces.add(begin, begin + take_line(rest).size());
  }
  return pieces.take();
}

}  // namespace silica::analysis
