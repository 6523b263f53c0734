#pragma once

#include <map>

#include "search/snippet/shortlist.hpp"

namespace silica::search {

/// The rule for which hits may stand in one reply: only so many, so many from one file, and no two that overlap.
class HitSelector {
 public:
  explicit HitSelector(HitLimits limits) : limits_(limits) {}

  bool is_full() const { return count_ == limits_.hits; }
  bool has_room_for(index::FileRef file) { return windows_[file].size() < limits_.per_file; }
  const std::vector<Range>& windows_of(index::FileRef file) { return windows_[file]; }
  /// Takes the window if the rule allows it.
  bool take(index::FileRef file, Range window);

 private:
  HitLimits limits_;
  std::map<index::FileRef, std::vector<Range>> windows_;
  size_t count_ = 0;
};

/// Takes the best chunks that the rule allows, and returns them best first.
std::vector<ReadChunk> select_hits(const Shortlist& list, HitLimits limits, const WindowSource& window_for);

}  // namespace silica::search
