#pragma once

#include <string_view>

#include "code/language.hpp"

namespace silica::codegraph {

/// Whether a top-level module comes with the language.
bool is_standard_module(code::ImportStyle style, std::string_view name);

}  // namespace silica::codegraph
