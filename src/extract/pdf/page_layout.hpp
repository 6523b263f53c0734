#pragma once

#include <string>
#include <vector>

#include "extract/box.hpp"

namespace silica::extract {

/// A word as it is drawn: its characters go from left to right in every script. Lengths are in points.
struct PlacedWord {
  std::string text;
  Box box;
  int quarter_turns = 0;  ///< The word's clockwise rotation.
  bool space_after = false;
  bool is_bold = false;
  bool is_monospace = false;
  bool is_table = false;  ///< The text is a whole table, in reading order.
  double size = 0;
  double baseline = 0;        ///< Its height in `upright` coordinates.
  int region = 0;             ///< Words in different columns of the page have different regions.
  std::vector<double> edges;  ///< Where each character begins, and the last one ends. Only a page with rules has them.
};

struct PageLine {
  std::string text;
  double size = 0;  ///< The size of most of its text.
  bool is_bold = false;
  bool is_table = false;
  bool starts_paragraph = false;
};

/// Returns the box in coordinates rotated so that text with that rotation runs from left to right.
Box upright(const Box& box, int quarter_turns);

inline Box upright(const PlacedWord& word) {
  return upright(word.box, word.quarter_turns);
}

/// Returns the rotation that most of the words have.
int usual_rotation(const std::vector<PlacedWord>& words);

/// Joins words, given in reading order, into lines.
std::vector<PageLine> lay_out_page(const std::vector<PlacedWord>& words);

/// Joins lines, with a blank line between paragraphs.
std::string text_of(const std::vector<PageLine>& lines);

}  // namespace silica::extract
