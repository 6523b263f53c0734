#pragma once

#include <string_view>

namespace silica::inline util {

std::string_view program_version();

}  // namespace silica::inline util
