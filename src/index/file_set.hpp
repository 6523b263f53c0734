#pragma once

#include <vector>

#include "index/snapshot.hpp"

namespace silica::index {

/// Some of a snapshot's files. It may hold deleted ones.
class FileSet {
 public:
  FileSet(const Snapshot& snapshot, bool is_full) {
    for (const LiveSegment& segment : snapshot.segments) holds_.emplace_back(segment->file_count(), is_full ? 1 : 0);
  }

  bool contains(FileRef ref) const { return holds_[ref.segment][ref.file] != 0; }
  void add(FileRef ref) { holds_[ref.segment][ref.file] = 1; }
  void remove(FileRef ref) { holds_[ref.segment][ref.file] = 0; }

  void intersect(const FileSet& other) { keep_where(other, 1); }
  void subtract(const FileSet& other) { keep_where(other, 0); }

 private:
  void keep_where(const FileSet& other, uint8_t wanted) {
    for (size_t segment = 0; segment < holds_.size(); ++segment) {
      std::ranges::transform(holds_[segment], other.holds_[segment], holds_[segment].begin(),
                             [&](uint8_t own, uint8_t others) -> uint8_t { return others == wanted ? own : 0; });
    }
  }

  std::vector<std::vector<uint8_t>> holds_;
};

}  // namespace silica::index
