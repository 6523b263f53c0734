#pragma once

#include <span>

#include "document/document.hpp"
#include "silica/source_line.hpp"

namespace silica::inline document {

/// Returns the line that holds `offset`, without its line break.
Range line_around(std::string_view text, size_t offset);

/// Returns `line`, a range of `text`, with those of `marks` that lie in it. Beyond `width` characters it is cut around
/// the first of them, with `…` at each cut.
SourceLine show_line(std::string_view text, Range line, uint32_t number, std::span<const Range> marks, size_t width);

/// Returns the innermost section that holds the line, or null.
const Section* section_at(const std::vector<Section>& sections, uint32_t line);

}  // namespace silica::inline document
