#pragma once

#include <string>
#include <vector>

namespace silica::extract {

/// A rectangle measured in points from the page's top left corner.
struct Box {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;

  double height() const { return bottom - top; }
};

struct PlacedWord {
  std::string text;
  Box box;
  int quarter_turns = 0;  ///< The word's clockwise rotation.
  bool space_after = false;
};

/// Returns the word's box in coordinates rotated so that the word runs from left to right.
Box upright(const PlacedWord& word);

/// Joins words, given in reading order, into lines, with a blank line between paragraphs.
std::string lay_out_page(const std::vector<PlacedWord>& words);

}  // namespace silica::extract
