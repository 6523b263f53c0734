#include "extract/pdf/page_layout.hpp"

#include <algorithm>

namespace silica::extract {
namespace {

const char* separator(const PlacedWord& word, const PlacedWord& next) {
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

}  // namespace

Box upright(const PlacedWord& word) {
  const Box& box = word.box;
  switch (word.quarter_turns) {
    case 1: return {box.top, -box.right, box.bottom, -box.left};
    case 2: return {-box.right, -box.bottom, -box.left, -box.top};
    case 3: return {-box.bottom, box.left, -box.top, box.right};
    default: return box;
  }
}

std::string lay_out_page(const std::vector<PlacedWord>& words) {
  std::string text;
  for (size_t i = 0; i < words.size(); ++i) {
    text += words[i].text;
    if (i + 1 < words.size()) text += separator(words[i], words[i + 1]);
  }
  return text;
}

}  // namespace silica::extract
