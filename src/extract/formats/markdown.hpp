#pragma once

#include "document/document.hpp"

namespace silica {

/// Finds the headings and links of a Markdown text, as CommonMark reads it.
void analyse_markdown(Document& document);

/// `## Title ##` without its marks.
std::string_view atx_title(std::string_view line);

}  // namespace silica
