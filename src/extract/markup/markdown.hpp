#pragma once

#include "document/document.hpp"

namespace silica::extract {

/// Finds the headings and links of a Markdown text, as CommonMark reads it.
void analyse_markdown(Document& document);

struct MarkdownProse {
  std::string text;              ///< The document's, with its code turned to spaces.
  uint32_t open_fence_line = 0;  ///< Of a code fence that is never closed; else 0.
};

/// `analyse_markdown`, for one who also wants to know what is code.
MarkdownProse read_markdown(Document& document);

/// `## Title ##` without its marks.
std::string_view atx_title(std::string_view line);

}  // namespace silica::extract
