#pragma once

#include <string_view>

#include "document/document.hpp"
#include "silica/read.hpp"

namespace silica::inline document {

constexpr size_t k_outline_rows = 150;

/// The headings or symbols. A long outline keeps its top levels, and the rows nearest `line`.
Outline outline_of(const Document& document, uint64_t line, size_t most_rows = k_outline_rows);

struct LineSpan {
  uint32_t first = 1;
  uint32_t last = 0;
};

/// The lines of the section that `title` names: exactly, else in any case, else by a unique prefix. Of several, the one
/// that holds `line`. Throws SectionError.
LineSpan find_section(const Document& document, std::string_view title, uint64_t line);

}  // namespace silica::inline document
