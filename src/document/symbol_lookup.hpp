#pragma once

#include <string_view>
#include <vector>

#include "document/document.hpp"

// Both functions match a symbol by one rule: the name is its qualified title or the last parts of it, and `.`, `::` or
// `#` separates the parts. They differ in which of the matches they return.
namespace silica::inline document {

using SectionList = std::vector<const Section*>;

/// Returns the best definitions of `name`, in file order. Definitions rank above `impl` blocks and prototypes, then
/// whole titles above partial ones, then shallow symbols above deep ones.
SectionList symbols_named(const std::vector<Section>& symbols, std::string_view name);

/// Returns the sections and bookmarks that pass the first of these tests that any passes: the exact title or a page or
/// slide number, a symbol's name, either of those in any case, and a prefix of the title.
SectionList sections_named(const Document& document, std::string_view name);

}  // namespace silica::inline document
