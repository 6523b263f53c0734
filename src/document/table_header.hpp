#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "util/lines.hpp"

namespace silica::inline document {

/// Returns the first row of the table that holds the byte at `offset`, if there is such a table. Rows are lines with
/// `|` between their cells.
std::optional<Range> table_header_at(std::string_view text, size_t offset);

}  // namespace silica::inline document
