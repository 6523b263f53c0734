#pragma once

#include <vector>

#include "index/chunk.hpp"

namespace silica::indexer {

/// Cuts a document into chunks, in order and apart. Only blank lines are in none.
std::vector<index::Chunk> cut_chunks(const Document& document);

}  // namespace silica::indexer
