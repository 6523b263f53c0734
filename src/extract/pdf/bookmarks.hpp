#pragma once

#include <vector>

#include "document/document.hpp"

namespace silica::extract {

/// poppler-cpp gives a bookmark's title and level but not its page, so this finds the titles in the document's text, in
/// order and outside its table of contents. A bookmark whose title is no line of the text is left out.
std::vector<Section> place_bookmarks(const Document& document, std::vector<Section> bookmarks);

}  // namespace silica::extract
