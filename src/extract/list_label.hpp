#pragma once

#include <string>
#include <string_view>

namespace silica::extract {

/// Formats an item's number in the style whose first label is `first`, such as `a`, `I`, `01`, `1st`, `①` or `一`.
/// An unknown style gives digits.
std::string list_label(size_t number, std::string_view first);

/// Returns the first label of a numbering style as Word or CSS names it, such as `i` for `lowerRoman` or `lower-roman`.
std::string_view first_label_of(std::string_view style);

}  // namespace silica::extract
