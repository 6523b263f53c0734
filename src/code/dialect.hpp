#pragma once

#include <string_view>

#include "code/parsed_symbols.hpp"

namespace silica::code {

/// Returns the row for the dialect that a pragma, a mode line or a `lang` attribute names, or null.
const Language* declared_dialect(const Language& language, std::string_view text);

/// Returns another row whose grammar may read what `language`'s could not, or null.
const Language* likely_dialect(const Language& language, std::string_view text, const ParsedSymbols& parsed);

}  // namespace silica::code
