#include "search/selection.hpp"

#include <algorithm>
#include <deque>

namespace silica::search {

namespace {

/// Gives the chunk its best window beside those that are taken, if that still shows something of the query.
std::optional<ReadChunk> with_free_window(const RankedChunk& chunk, HitSelector& selector,
                                          const WindowSource& window_for) {
  auto window = window_for(chunk, selector.windows_of(chunk.file));
  if (!window || (window->occurrences.empty() && chunk.score[k_dense] == 0)) return std::nullopt;
  return ReadChunk(chunk, *std::move(window));
}

}  // namespace

bool HitSelector::take(index::FileRef file, Range window) {
  const auto overlaps = [&](Range taken) { return taken.overlaps(window); };
  if (is_full() || !has_room_for(file) || std::ranges::any_of(windows_[file], overlaps)) return false;
  windows_[file].push_back(window);
  ++count_;
  return true;
}

std::vector<ReadChunk> select_hits(const Shortlist& list, HitLimits limits, const WindowSource& window_for) {
  std::deque<ReadChunk> queue(list.read.begin(), list.read.end());
  std::deque<RankedChunk> reserve(list.unread.begin(), list.unread.end());
  HitSelector selector(limits);
  // A chunk that gets another window gets another score, and waits behind the chunks that are now better.
  const auto enqueue = [&](const RankedChunk& chunk) {
    auto again = selector.has_room_for(chunk.file) ? with_free_window(chunk, selector, window_for) : std::nullopt;
    if (!again) return;
    const auto is_no_better = [total = again->score.total()](const ReadChunk& other) {
      return other.score.total() <= total;
    };
    queue.insert(std::ranges::find_if(queue, is_no_better), *std::move(again));
  };

  std::vector<ReadChunk> hits;
  while (!selector.is_full() && !(queue.empty() && reserve.empty())) {
    if (!reserve.empty() && queue.empty()) {
      enqueue(reserve.front());
      reserve.pop_front();
      continue;
    }
    ReadChunk chunk = std::move(queue.front());
    queue.pop_front();
    if (!selector.take(chunk.file, chunk.window.range)) {
      enqueue(chunk);
      continue;
    }
    if (chunk.kind == index::ContentKind::prose) {
      // A passage may hold matches for several narrow windows. Only the first shows its phrase and its meaning.
      ScoreBreakdown& rest = reserve.emplace_back(static_cast<const RankedChunk&>(chunk)).score;
      rest[k_phrase] = rest[k_dense] = 0;
    }
    hits.push_back(std::move(chunk));
  }
  std::ranges::stable_sort(hits, std::greater(), [](const ReadChunk& hit) { return hit.score.total(); });
  return hits;
}

}  // namespace silica::search
