#pragma once

#include <vector>

#include "index/chunk.hpp"

namespace silica::indexer {

/// Cuts a document into chunks, which are in order and do not overlap. They cover all but blank lines.
std::vector<index::Chunk> cut_chunks(const Document& document);

}  // namespace silica::indexer
