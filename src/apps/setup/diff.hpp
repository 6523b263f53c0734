#pragma once

#include <string>
#include <string_view>

namespace silica::setup {

/// The hunks of a unified diff, without context: the lines around an edit may hold other programs' keys.
std::string diff_lines(std::string_view before, std::string_view after);

/// With `***` for each value whose name suggests a key or a password.
std::string without_secrets(std::string text);

}  // namespace silica::setup
