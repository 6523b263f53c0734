#pragma once

#include <vector>

#include "document/document.hpp"
#include "util/bytes.hpp"

namespace silica::index {

/// What search ranks: a passage of prose, or a run of lines that belong to one symbol.
struct Chunk {
  Range range;
  uint32_t line = 1;
  uint32_t end_line = 1;
  uint32_t section = k_no_section;  ///< This is the innermost section that holds it.
};

void put_chunks(std::string& out, const std::vector<Chunk>& chunks);
std::vector<Chunk> take_chunks(ByteReader& reader);

}  // namespace silica::index
