#pragma once

#include <string_view>

#include "code/parsed_symbols.hpp"

namespace silica::code {

/// Wins back the definitions that errors hid from `parsed`, by another dialect or a repair of the text. Sets its
/// `gap_line` if some may still be missing. At the deadline, the best result so far stays. A sound parse costs nothing
/// more.
void recover_symbols(const Language& language, std::string_view text, ParsedSymbols& parsed, const Deadline& deadline);

}  // namespace silica::code
