#include "extract/pdf/page_layout.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "extract/pdf/text_direction.hpp"

namespace silica::extract {
namespace {

std::string_view separator(const PlacedWord& word, const PlacedWord& next) {
  if (word.is_table || next.is_table) return "\n\n";
  if (word.space_after) return " ";
  if (word.quarter_turns != next.quarter_turns) return "\n\n";
  const Box a = upright(word);
  const Box b = upright(next);
  const double height = std::min(a.height(), b.height());
  const bool same_row = std::min(a.bottom, b.bottom) - std::max(a.top, b.top) > height / 2;
  if (same_row && b.left >= a.left) return b.left - a.right < height / 8 ? "" : " ";
  // A word hyphenated at the bottom of a column continues at the top of the next.
  if (word.text.ends_with('-')) return "\n";
  return b.top < a.top || b.top - a.bottom > height * 0.8 ? "\n\n" : "\n";
}

PageLine line_of(std::span<const PlacedWord> words) {
  if (words.front().is_table) return {.text = words.front().text, .is_table = true};
  PageLine line;
  size_t bold = 0;
  size_t all = 0;
  size_t lead = 0;  // A majority vote finds the size in one pass.
  for (size_t i = 0; i < words.size(); ++i) {
    const PlacedWord& word = words[i];
    if (i > 0) line.text += separator(words[i - 1], word);
    line.text += word.text;
    const size_t length = word.text.size();
    // Code in a heading is seldom bold.
    if (word.is_bold || !word.is_monospace) all += length;
    if (word.is_bold) bold += length;
    if (word.size == line.size) {
      lead += length;
    } else if (length > lead) {
      line.size = word.size;
      lead = length - lead;
    } else {
      lead -= length;
    }
  }
  line.is_bold = 10 * bold > 8 * all;
  line.text = in_logical_order(std::move(line.text));
  return line;
}

}  // namespace

Box upright(const Box& box, int quarter_turns) {
  switch (quarter_turns) {
    case 1: return {box.top, -box.right, box.bottom, -box.left};
    case 2: return {-box.right, -box.bottom, -box.left, -box.top};
    case 3: return {-box.bottom, box.left, -box.top, box.right};
    default: return box;
  }
}

int usual_rotation(const std::vector<PlacedWord>& words) {
  std::array<size_t, 4> counts{};
  for (const PlacedWord& word : words) ++counts[word.quarter_turns & 3];
  return static_cast<int>(std::ranges::max_element(counts) - counts.begin());
}

std::vector<PageLine> lay_out_page(const std::vector<PlacedWord>& words) {
  std::vector<PageLine> lines;
  bool starts_paragraph = true;
  for (size_t begin = 0, end = 1; end <= words.size(); ++end) {
    const std::string_view after = end < words.size() ? separator(words[end - 1], words[end]) : "\n";
    if (!after.starts_with('\n')) continue;
    lines.push_back(line_of(std::span(words).subspan(begin, end - begin)));
    lines.back().starts_paragraph = starts_paragraph;
    starts_paragraph = after.size() > 1;
    begin = end;
  }
  return lines;
}

std::string text_of(const std::vector<PageLine>& lines) {
  std::string text;
  for (const PageLine& line : lines) {
    if (!text.empty()) text += line.starts_paragraph ? "\n\n" : "\n";
    text += line.text;
  }
  return text;
}

}  // namespace silica::extract
