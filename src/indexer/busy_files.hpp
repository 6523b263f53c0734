#pragma once

#include <chrono>
#include <mutex>
#include <unordered_map>

#include "indexer/planner.hpp"

namespace silica::indexer {

/// Source and notes are never taken for logs, since an agent that edits them wants to find each edit at once.
bool may_be_log(std::string_view path);

/// Whether all that has changed is large files, other than source and notes, that are being appended to right now.
bool only_logs_grow(const ChangeSet& changes, const index::Snapshot& snapshot);

/// Tells which of a server's pending files an answer should wait for. A large file that keeps changing, or that was
/// waited for in vain, is left to the background. It is thread-safe.
class BusyFiles {
 public:
  struct Verdict {
    std::vector<ChangeSet::Job> quick_jobs;  ///< The answer indexes these itself, in memory.
    bool should_wait = false;                ///< Some other job may be done in the background within a moment.
    bool should_save = true;                 ///< A log that is being written is saved only now and then.
  };

  Verdict judge(const ChangeSet& changes, const index::Snapshot& snapshot);

 private:
  using Clock = std::chrono::steady_clock;
  struct History {
    int64_t changed_at = 0;
    int changes = 0;
    bool was_waited_for = false;
    Clock::time_point seen;
  };

  std::mutex mutex_;
  std::unordered_map<std::string, History> histories_;
  Clock::time_point next_save_;
};

}  // namespace silica::indexer
