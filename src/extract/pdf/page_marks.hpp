#pragma once

#include <vector>

#include "extract/pdf/page_layout.hpp"

// Writes into a page's words what is drawn over them or beside them.
namespace silica::extract {

/// Puts `~~` around the characters that a rule runs through, and removes those rules.
void mark_struck_text(std::vector<PlacedWord>& words, std::vector<Box>& rules);

/// Puts each box before the nearest word on its right, or else after the nearest on its left.
void place_tick_boxes(std::vector<PlacedWord>& words, const std::vector<PlacedWord>& boxes);

/// Puts `^` or `_` before a small number that is raised or lowered beside another, so that 10⁶ does not become 106.
void mark_exponents(std::vector<PlacedWord>& words);

}  // namespace silica::extract
