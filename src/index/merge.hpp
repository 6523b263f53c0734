#pragma once

#include <span>
#include <stop_token>
#include <vector>

#include "index/segment_writer.hpp"
#include "index/snapshot.hpp"

namespace silica::index {

/// Returns the positions of the segments that should next be rewritten as one; empty if the index is in good shape.
std::vector<size_t> choose_merge(std::span<const LiveSegment> segments);

/// Writes the live files of `segments` as one segment. Throws Stopped.
void merge_segments(std::span<const LiveSegment> segments, uint64_t id, const ByteSink& sink,
                    const std::stop_token& stop);

}  // namespace silica::index
