#pragma once

#include "document/document.hpp"

namespace silica::extract {

/// Finds `== Title` lines and underlined titles, outside delimited blocks.
void analyse_asciidoc(Document& document);

}  // namespace silica::extract
