#pragma once

#include <functional>
#include <vector>

#include "search/ranked_chunk.hpp"
#include "search/snippet/snippet.hpp"

namespace silica::search {

/// A chunk whose text was read. Its score counts the window itself, and no longer an estimate of it.
struct ReadChunk : RankedChunk {
  ReadChunk(const RankedChunk& chunk, Window chosen);

  Window window;
};

/// Returns the chunk's best window that overlaps none of the ranges, if it has one. Several threads may call it, but
/// each with files of its own.
using WindowSource = std::function<std::optional<Window>(const RankedChunk&, const std::vector<Range>&)>;

struct Shortlist {
  std::vector<ReadChunk> read;      ///< These are sorted by score.
  std::vector<RankedChunk> unread;  ///< These serve if windows overlap so much that the others give too few hits.
};

/// Reads the best of the sorted chunks until there are enough to choose the hits from.
Shortlist read_best_chunks(const std::vector<RankedChunk>& chunks, HitLimits limits, const WindowSource& window_for,
                           size_t threads);

}  // namespace silica::search
