#pragma once

#include <string>

namespace silica::extract {

/// An item's number in the style whose first label is `first`: `a`, `A`, `i` or `I`. Any other gives digits.
std::string list_label(size_t number, char first);

}  // namespace silica::extract
