#pragma once

#include <string>

namespace silica::extract {

/// Formats an item's number in the style whose first label is `first`: `a`, `A`, `i` or `I`. Other styles give digits.
std::string list_label(size_t number, char first);

}  // namespace silica::extract
