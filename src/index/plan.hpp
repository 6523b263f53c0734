#pragma once

#include <optional>
#include <string>
#include <vector>

#include "index/snapshot.hpp"
#include "workspace/tree.hpp"

namespace silica {

/// What a snapshot lacks to match the disk. Its references hold for that snapshot alone.
struct Plan {
  struct Job {
    std::string path;
    uint64_t size = 0;
    std::optional<FileRef> outdated;
    int64_t changed_at = 0;
  };

  int64_t begun_at = 0;
  std::vector<Job> jobs;
  std::vector<FileRef> removed;
  std::vector<std::pair<FileRef, Stamp>> touched;
  /// Some file had to be read to be trusted, and would not have to be again after a commit.
  bool settles = false;
  /// What the walk could not open or list.
  std::vector<Entry> faults;

  size_t pending() const { return jobs.size() + removed.size(); }
  /// The most recently changed jobs that should take only a moment together.
  std::vector<Job> quick_jobs() const;
  bool is_small() const { return quick_jobs().size() == jobs.size(); }
};

/// Compares stamps, and content only where a stamp leaves doubt.
Plan make_plan(const Workspace& workspace, const Folders& folders, const Snapshot& snapshot);

}  // namespace silica
