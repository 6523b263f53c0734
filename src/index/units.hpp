#pragma once

#include <vector>

#include "base/bytes.hpp"
#include "document/document.hpp"

namespace silica {

/// What search ranks: a passage of prose, or a run of lines that belong to one symbol.
struct Unit {
  Range range;
  uint32_t line = 1;
  uint32_t end_line = 1;
  uint32_t section = k_no_section;  ///< The innermost that holds it.
};

/// Cuts a document into units, in order and apart. Only blank lines are in none.
std::vector<Unit> cut_units(const Document& document);

void put_units(std::string& out, const std::vector<Unit>& units);
std::vector<Unit> take_units(ByteReader& reader);

}  // namespace silica
