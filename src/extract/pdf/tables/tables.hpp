#pragma once

#include <vector>

#include "extract/pdf/page_layout.hpp"

namespace silica::extract {

/// Puts a page's words, given in poppler's order, in reading order, with each table as one word that holds its rows.
std::vector<PlacedWord> with_tables(std::vector<PlacedWord> words, const std::vector<Box>& rules);

}  // namespace silica::extract
