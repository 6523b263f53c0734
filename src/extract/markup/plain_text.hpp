#pragma once

#include "document/document.hpp"

namespace silica::extract {

/// Finds underlined headings. A style's level is its order of first use.
void analyse_rst(Document& document);

/// As `analyse_rst`, and also `# Title` after a blank line, outside code fences.
void analyse_plain_text(Document& document);

}  // namespace silica::extract
