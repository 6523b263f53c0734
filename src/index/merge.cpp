#include "index/merge.hpp"

#include <algorithm>
#include <numeric>

#include "extract/unreadable.hpp"
#include "index/term_cursor.hpp"

namespace silica {
namespace {

constexpr uint32_t k_dropped = UINT32_MAX;

/// For each segment, the new number of each of its units.
std::vector<std::vector<uint32_t>> renumber_units(std::span<const LiveSegment> segments) {
  std::vector<std::vector<uint32_t>> numbers;
  uint32_t next = 0;
  for (const LiveSegment& segment : segments) {
    std::vector<uint32_t>& of_segment = numbers.emplace_back(segment->unit_count(), k_dropped);
    for (uint32_t number = 0; number < segment->file_count(); ++number) {
      if (segment.is_deleted(number)) continue;
      const FileRecord file = segment->file(number);
      for (uint32_t unit = 0; unit < file.unit_count; ++unit) of_segment[file.first_unit + unit] = next++;
    }
  }
  return numbers;
}

void merge_terms(std::span<const LiveSegment> segments, SegmentWriter& writer, const std::stop_token& stop) {
  const auto numbers = renumber_units(segments);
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
        if (posting.unit >= numbers[i].size()) throw Corrupt("a posting names no unit");
        if (numbers[i][posting.unit] != k_dropped) merged.add(numbers[i][posting.unit], posting.counts);
      }
      cursors[i].next();
    }
    if (!merged.bytes().empty()) writer.add_term(key, merged.bytes());
  }
  throw Stopped();
}

bool is_worn(const LiveSegment& segment) {
  constexpr size_t k_tolerated_restamps = 256;
  return 3 * (segment->totals().units() - segment.totals().units()) > segment->totals().units() ||
         3 * segment.deleted_count() > segment->file_count() || segment.restamped().size() > k_tolerated_restamps;
}

}  // namespace

std::vector<size_t> choose_merge(std::span<const LiveSegment> segments) {
  // Only segments of like size are merged, and several at a time, so that a byte is rewritten few times.
  constexpr size_t k_fewest = 6;
  constexpr uint64_t k_size_ratio = 4;
  constexpr uint64_t k_all_alike_below = 64 << 10;
  constexpr uint64_t k_largest_result = 64 << 20;

  std::vector<size_t> order(segments.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t i) { return segments[i]->size(); });
  for (auto first = order.begin(); first != order.end(); ++first) {
    const uint64_t largest = k_size_ratio * std::max(segments[*first]->size(), k_all_alike_below);
    auto end = first;
    for (uint64_t total = 0; end != order.end() && segments[*end]->size() <= largest; ++end) {
      total += segments[*end]->size();
      if (total > k_largest_result) break;
    }
    if (static_cast<size_t>(end - first) >= k_fewest) return {first, end};
  }
  const auto worn = std::ranges::find_if(segments, is_worn);
  if (worn == segments.end()) return {};
  return {static_cast<size_t>(worn - segments.begin())};
}

void merge_segments(std::span<const LiveSegment> segments, uint64_t id, const ByteSink& sink,
                    const std::stop_token& stop) {
  SegmentWriter writer(id, sink);
  merge_terms(segments, writer, stop);
  for (const LiveSegment& segment : segments) {
    for (uint32_t number = 0; number < segment->file_count(); ++number) {
      if (segment.is_deleted(number)) continue;
      const FileRecord file = segment.file(number);
      writer.add_file(file, segment->path(file), segment->details(file), segment->unit_records(file));
    }
  }
  writer.finish();
}

}  // namespace silica
