#include "search/snippet/shortlist.hpp"

#include <map>

#include "search/rerank/penalties.hpp"
#include "util/threads.hpp"

namespace silica::search {

namespace {

/// Counts chunks until they could fill the reply with some to spare.
class ShortlistCounter {
 public:
  explicit ShortlistCounter(HitLimits limits) : limits_(limits) {}

  void add(index::FileRef file) { usable_ += ++by_file_[file] <= limits_.per_file ? 1 : 0; }
  bool has_enough() const { return usable_ >= limits_.hits + k_limits.spare_chunks && by_file_.size() >= limits_.hits; }

 private:
  HitLimits limits_;
  std::map<index::FileRef, size_t> by_file_;
  size_t usable_ = 0;
};

/// Makes, on several threads, the windows of the first chunks: as many as are enough if each turns out to have one.
std::vector<std::optional<Window>> likely_windows(const std::vector<RankedChunk>& chunks, HitLimits limits,
                                                  const WindowSource& window_for, size_t threads) {
  std::map<index::FileRef, std::vector<size_t>> by_file;
  size_t count = 0;
  for (ShortlistCounter counter(limits); count < chunks.size() && !counter.has_enough(); ++count) {
    counter.add(chunks[count].file);
    by_file[chunks[count].file].push_back(count);
  }
  std::vector<std::span<const size_t>> files;
  files.reserve(by_file.size());
  for (const auto& [file, places] : by_file) files.emplace_back(places);
  // The longest files go first, so that the threads end together.
  std::ranges::sort(files, std::greater(),
                    [&](std::span<const size_t> places) { return chunks[places[0]].file_length; });
  std::vector<std::optional<Window>> windows(count);
  for_each_index(files.size(), threads, [&](size_t i) {
    for (const size_t place : files[i]) windows[place] = window_for(chunks[place], {});
  });
  return windows;
}

}  // namespace

ReadChunk::ReadChunk(const RankedChunk& chunk, Window chosen) : RankedChunk(chunk), window(std::move(chosen)) {
  score[k_window] = window_weight * window.score;
  score[k_proximity] = proximity_weight * window.proximity;
}

Shortlist read_best_chunks(const std::vector<RankedChunk>& chunks, HitLimits limits, const WindowSource& window_for,
                           size_t threads) {
  std::vector<std::optional<Window>> likely = likely_windows(chunks, limits, window_for, threads);
  Shortlist list;
  ShortlistCounter counter(limits);
  for (size_t place = 0; place < chunks.size(); ++place) {
    if (counter.has_enough()) {
      list.unread.push_back(chunks[place]);
    } else if (auto window = place < likely.size() ? std::move(likely[place]) : window_for(chunks[place], {})) {
      list.read.emplace_back(chunks[place], *std::move(window));
      counter.add(chunks[place].file);
    }
  }
  list.read = apply_penalties(std::move(list.read));
  return list;
}

}  // namespace silica::search
