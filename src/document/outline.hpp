#pragma once

#include <string_view>

#include "document/document.hpp"
#include "silica/read.hpp"

namespace silica::inline document {

constexpr size_t k_outline_rows = 150;

/// Lists the headings or symbols. A long outline keeps its top levels and the rows nearest `line`.
Outline outline_of(const Document& document, uint64_t line, size_t most_rows = k_outline_rows);

struct LineSpan {
  uint32_t first = 1;
  uint32_t last = 0;
};

/// Puts the rows that begin in `span` into `outline`, as far as they fit. Returns the line of the first that does not.
std::optional<uint64_t> list_outline(const Document& document, LineSpan span, size_t max_chars, Outline& outline);

/// Returns the symbol or section that holds the line if it is short, and else the lines near it.
LineSpan lines_around(const Document& document, uint32_t line);

/// Returns the lines of the section that `title` names. If several match, the one that contains `line` wins. Throws
/// SectionError if none matches or the title is ambiguous.
LineSpan find_section(const Document& document, std::string_view title, uint64_t line);

}  // namespace silica::inline document
