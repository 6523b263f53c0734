#pragma once

#include "document/document.hpp"

namespace silica::extract {

/// Finds the headings, links, tags and properties of a Markdown text, as CommonMark reads it.
void analyse_markdown(Document& document);

struct MarkdownProse {
  std::string text;              ///< The document's text, with code replaced by spaces.
  uint32_t open_fence_line = 0;  ///< The line of a code fence that is never closed, or 0.
  std::string front_matter_error = {};
};

/// Like `analyse_markdown`, but also returns the text with its code blanked out.
MarkdownProse read_markdown(Document& document);

/// Returns 2 for `## Title`, and 0 for a line that does not begin as a heading does.
uint32_t atx_level(std::string_view line);
/// Strips the `#` marks from a heading such as `## Title ##`.
std::string_view atx_title(std::string_view line);

}  // namespace silica::extract
