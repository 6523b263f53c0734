#pragma once

#include <vector>

#include "document/document.hpp"
#include "extract/pdf/page_layout.hpp"

namespace silica::extract {

/// Returns the headings that type size, weight and numbering show. `pages` has the lines of each of the document's
/// pages.
std::vector<Section> find_headings(const Document& document, const std::vector<std::vector<PageLine>>& pages);

}  // namespace silica::extract
