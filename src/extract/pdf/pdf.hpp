#pragma once

#include <string_view>

#include "document/document.hpp"

namespace silica::extract {

/// Extracts the text layer in reading order, with a section for each page. A scan gives blank pages.
Document extract_pdf(std::string_view bytes);

}  // namespace silica::extract
