#pragma once

#include <string_view>
#include <vector>

#include "code/parsed_symbols.hpp"

namespace silica::code {

/// Nests and names the definitions, and gives each the comments and decorators above it.
std::vector<Section> build_symbols(std::string_view text, const ParsedSymbols& parsed);

}  // namespace silica::code
