#pragma once

#include <string_view>

#include "code/language.hpp"

namespace silica {

/// Whether a top-level module comes with the language.
bool is_standard_module(ImportStyle style, std::string_view name);

}  // namespace silica
