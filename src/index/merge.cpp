#include "index/merge.hpp"

#include <algorithm>
#include <numeric>

#include "extract/unreadable.hpp"
#include "index/term_cursor.hpp"

namespace silica::index {
namespace {

constexpr uint32_t k_dropped = UINT32_MAX;

/// Returns, for each segment, the new number of each of its chunks.
std::vector<std::vector<uint32_t>> renumber_chunks(std::span<const LiveSegment> segments) {
  std::vector<std::vector<uint32_t>> numbers;
  uint32_t next = 0;
  for (const LiveSegment& segment : segments) {
    std::vector<uint32_t>& of_segment = numbers.emplace_back(segment->chunk_count(), k_dropped);
    for (uint32_t number = 0; number < segment->file_count(); ++number) {
      if (segment.is_deleted(number)) continue;
      const FileRecord file = segment->file(number);
      for (uint32_t chunk = 0; chunk < file.chunk_count; ++chunk) of_segment[file.first_chunk + chunk] = next++;
    }
  }
  return numbers;
}

void merge_terms(std::span<const LiveSegment> segments, SegmentWriter& writer, const std::stop_token& stop) {
  if (segments.size() == 1 && segments[0].deleted_count() == 0) {
    for (TermCursor cursor(*segments[0]); cursor.valid(); cursor.next())
      writer.add_term(cursor.key(), cursor.postings_bytes());
    return;
  }
  const auto numbers = renumber_chunks(segments);
  std::vector<TermCursor> cursors;
  for (const LiveSegment& segment : segments) cursors.emplace_back(*segment);
  std::string key;
  while (!stop.stop_requested()) {
    const TermCursor* least = nullptr;
    for (const TermCursor& cursor : cursors) {
      if (cursor.valid() && (least == nullptr || cursor.key() < least->key())) least = &cursor;
    }
    if (least == nullptr) return;
    key = least->key();

    PostingsWriter merged;
    for (size_t i = 0; i < cursors.size(); ++i) {
      if (!cursors[i].valid() || cursors[i].key() != key) continue;
      PostingsReader postings = cursors[i].postings();
      for (Posting posting; postings.next(posting);) {
        if (posting.chunk >= numbers[i].size()) throw Corrupt("a posting names no unit");
        if (numbers[i][posting.chunk] != k_dropped) merged.add(numbers[i][posting.chunk], posting.counts);
      }
      cursors[i].next();
    }
    if (!merged.bytes().empty()) writer.add_term(key, merged.bytes());
  }
  throw Stopped();
}

bool needs_compaction(const LiveSegment& segment) {
  constexpr size_t k_max_updated_stats = 256;
  return 3 * (segment->stats().chunks() - segment.stats().chunks()) > segment->stats().chunks() ||
         3 * segment.deleted_count() > segment->file_count() || segment.updated_stats().size() > k_max_updated_stats;
}

}  // namespace

std::vector<size_t> choose_merge(std::span<const LiveSegment> segments) {
  // Only segments of like size are merged, and several at a time, so that a byte is rewritten few times.
  constexpr size_t k_fewest = 6;
  constexpr uint64_t k_size_ratio = 4;
  constexpr uint64_t k_all_alike_below = 64 << 10;
  constexpr uint64_t k_max_result = 64 << 20;

  std::vector<size_t> order(segments.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t i) { return segments[i]->size(); });
  for (auto first = order.begin(); first != order.end(); ++first) {
    const uint64_t largest = k_size_ratio * std::max(segments[*first]->size(), k_all_alike_below);
    auto end = first;
    for (uint64_t total = 0; end != order.end() && segments[*end]->size() <= largest; ++end) {
      total += segments[*end]->size();
      if (total > k_max_result) break;
    }
    if (static_cast<size_t>(end - first) >= k_fewest) return {first, end};
  }
  const auto wasteful = std::ranges::find_if(segments, needs_compaction);
  if (wasteful == segments.end()) return {};
  return {static_cast<size_t>(wasteful - segments.begin())};
}

void merge_segments(std::span<const LiveSegment> segments, uint64_t id, const ByteSink& sink,
                    const std::stop_token& stop) {
  SegmentWriter writer(id, sink);
  merge_terms(segments, writer, stop);
  for (const LiveSegment& segment : segments) {
    for (uint32_t number = 0; number < segment->file_count(); ++number) {
      if (segment.is_deleted(number)) continue;
      const FileRecord file = segment.file(number);
      writer.add_file(file, segment->path(file), segment->stored_fields(file), segment->chunk_records(file));
    }
  }
  writer.finish();
}

}  // namespace silica::index
