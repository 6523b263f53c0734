#pragma once

#include <vector>

#include "extract/pdf/tables/grid.hpp"

namespace silica::extract {

/// A page's rules, with those that continue one another joined.
struct PageRules {
  std::vector<Box> level;    ///< They are sorted from the top down.
  std::vector<Box> upright;  ///< They are sorted from left to right.
};

PageRules joined_rules(const std::vector<Box>& rules);

/// Finds the tables that have rules between their columns.
std::vector<FoundTable> find_ruled_tables(const std::vector<TableWord>& words, const PageRules& rules);

}  // namespace silica::extract
