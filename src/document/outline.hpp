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

/// Returns the lines of the section that `title` names. If several match, the one that contains `line` wins. Throws
/// SectionError if none matches or the title is ambiguous.
LineSpan find_section(const Document& document, std::string_view title, uint64_t line);

}  // namespace silica::inline document
