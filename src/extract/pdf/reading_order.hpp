#pragma once

#include <vector>

#include "extract/pdf/page_layout.hpp"

namespace silica::extract {

/// Reorders words so that columns of prose are read one after the other, since poppler's order can jump between them.
/// Everything else, such as tables, keeps its order. It also sets each word's region.
std::vector<PlacedWord> in_reading_order(std::vector<PlacedWord> words);

}  // namespace silica::extract
