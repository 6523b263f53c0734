#pragma once

#include <vector>

#include "extract/pdf/page_layout.hpp"

namespace silica::extract {

/// poppler's order can jump between a page's columns. This puts columns of prose one after the other, each from its top
/// down, and leaves the order of all else, such as tables.
std::vector<PlacedWord> in_reading_order(std::vector<PlacedWord> words);

}  // namespace silica::extract
