#pragma once

#include <vector>

#include "document/document.hpp"

namespace silica::extract {

/// Locates bookmarks by finding their titles in the document's text, in order and outside the table of contents,
/// because poppler-cpp does not give a bookmark's page. A bookmark whose title is not found is dropped.
std::vector<Section> place_bookmarks(const Document& document, std::vector<Section> bookmarks);

}  // namespace silica::extract
