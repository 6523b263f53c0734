#pragma once

#include "document/document.hpp"

namespace silica::extract {

/// Finds `** Title` lines. A title loses its TODO keyword, its priority and its tags.
void analyse_org(Document& document);

}  // namespace silica::extract
