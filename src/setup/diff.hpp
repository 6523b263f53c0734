#pragma once

#include <string>
#include <string_view>

namespace silica::setup {

/// The hunks of a unified diff.
std::string diff_lines(std::string_view before, std::string_view after);

}  // namespace silica::setup
