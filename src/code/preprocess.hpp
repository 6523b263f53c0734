#pragma once

#include <string>
#include <string_view>

// Each function replaces what a grammar cannot parse with spaces, so that offsets and line numbers stay the same.
namespace silica::code {

/// Turns all but the newlines into spaces.
void blank(std::string& text, size_t begin, size_t end);

/// Keeps only the `<script>` blocks of a component.
std::string script_blocks(std::string_view text);

/// Drops the macros that stand for attributes or for namespace brackets, and all but the first branch of a conditional
/// whose branches each open a block. A grammar cannot expand them, and loses whole classes over one.
std::string without_macro_noise(std::string_view text);

}  // namespace silica::code
