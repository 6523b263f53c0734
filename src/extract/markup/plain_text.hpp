#pragma once

#include "document/document.hpp"

namespace silica::extract {

/// Finds underlined headings. Underline styles get their levels in order of first use.
void analyse_rst(Document& document);

/// Like `analyse_rst`, but also finds `# Title` after a blank line, outside code fences.
void analyse_plain_text(Document& document);

}  // namespace silica::extract
