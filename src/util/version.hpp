#pragma once

#include <string_view>

namespace silica {

std::string_view program_version();

}  // namespace silica
