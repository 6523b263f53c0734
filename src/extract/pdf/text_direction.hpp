#pragma once

#include <string>

namespace silica::extract {

bool runs_right_to_left(char32_t c);

/// Turns a line whose characters are in the order in which they are drawn, from left to right, into the order in which
/// they are read. Only a line with a script such as Arabic or Hebrew changes.
std::string in_logical_order(std::string line);

}  // namespace silica::extract
