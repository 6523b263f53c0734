#pragma once

#include <stop_token>
#include <string_view>

#include "code/language.hpp"
#include "document/document.hpp"

namespace silica::code {

/// Gives `document` the symbols, comments and edges of its text. A text that cannot be parsed within the limits gets
/// none, and a `note` that says why. Errors that may have cost symbols are noted too.
void parse_source(const Language& language, Document& document, const std::stop_token& stop);

/// Whether the text is packed into lines too long for anyone to have written.
bool is_minified(std::string_view text);

}  // namespace silica::code
