#pragma once

#include <vector>

#include "extract/pdf/tables/grid.hpp"

namespace silica::extract {

/// Finds the tables that only white space divides into columns, among the words of one column of a page.
std::vector<FoundTable> find_aligned_tables(std::vector<TableWord> words, const std::vector<Box>& level_rules);

}  // namespace silica::extract
