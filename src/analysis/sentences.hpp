#pragma once

#include <string_view>
#include <vector>

#include "util/lines.hpp"

namespace silica::analysis {

/// Cuts `range` into the pieces at whose edges a passage or a window may begin and end. In prose they are sentences,
/// list items and table rows; in code, lines. They hold no white space at their ends, but for a line's indent.
/// A piece of over `longest` characters is cut further, at a line end or a space where there is one.
std::vector<Range> split_sentences(std::string_view text, Range range, size_t longest);
std::vector<Range> split_lines(std::string_view text, Range range, size_t longest);

}  // namespace silica::analysis
