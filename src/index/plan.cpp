#include "index/plan.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/threads.hpp"
#include "extract/format.hpp"
#include "extract/selection.hpp"

namespace silica {
namespace {

/// A file that may or may not hold what the index says.
struct Doubt {
  const Entry* entry;
  FileRef ref;
  FileRecord record;
  bool same_content = false;
};

bool has_same_content(const std::string& root, const Doubt& doubt) {
  try {
    const InputFile file(root, doubt.entry->path);
    return file.stamp() == doubt.entry->stamp && hash_file(file) == doubt.record.content_hash;
  } catch (const SystemError&) {
    return false;
  }
}

void resolve_doubts(const std::string& root, std::vector<Doubt>& doubts, Plan& plan) {
  constexpr size_t k_files_per_thread = 64;
  for_each_index(doubts.size(), std::min<size_t>(core_count(), doubts.size() / k_files_per_thread),
                 [&](size_t i) { doubts[i].same_content = has_same_content(root, doubts[i]); });
  for (const Doubt& doubt : doubts) {
    const Stamp& stamp = doubt.entry->stamp;
    if (!doubt.same_content) {
      plan.jobs.push_back({doubt.entry->path, stamp.size, doubt.ref, stamp.changed});
    } else if (stamp != doubt.record.stamp) {
      plan.touched.emplace_back(doubt.ref, stamp);
    } else {
      plan.settles |= stamp.settled_at(plan.begun_at);
    }
  }
}

}  // namespace

std::vector<Plan::Job> Plan::quick_jobs() const {
  constexpr size_t k_most_files = 400;
  std::vector<Job> quick(std::min(jobs.size(), k_most_files));
  std::ranges::partial_sort_copy(jobs, quick, std::greater(), &Job::changed_at, &Job::changed_at);
  uint64_t room = k_mebibyte;
  std::erase_if(quick, [&](const Job& job) {
    // No size tells how long a child process will take over a document.
    if (job.size > room || format_of(job.path).lane == Lane::document) return true;
    room -= job.size;
    return false;
  });
  return quick;
}

Plan make_plan(const Workspace& workspace, const Folders& folders, const Snapshot& snapshot) {
  Plan plan{.begun_at = wall_clock_ns()};
  std::vector<Doubt> doubts;
  std::vector<std::vector<bool>> seen;
  seen.reserve(snapshot.segments.size());
  for (const LiveSegment& segment : snapshot.segments) seen.emplace_back(segment->file_count());

  for (const auto& folder : folders) {
    for (const Entry& entry : folder->entries) {
      if (entry.failed) plan.faults.push_back(entry);
      if (!entry.reason.empty() || select_file(workspace, *folder, entry).status != FileStatus::indexed) continue;
      const auto ref = snapshot.find(entry.path);
      if (!ref) {
        plan.jobs.push_back({entry.path, entry.stamp.size, {}, entry.stamp.changed});
        continue;
      }
      seen[ref->segment][ref->file] = true;
      const FileRecord record = snapshot.file(*ref);
      const bool was_read = record.content_hash != 0;
      if (record.stamp == entry.stamp && (!was_read || record.stamp.settled_at(snapshot.verified_at))) continue;
      if (was_read && record.stamp.size == entry.stamp.size) {
        doubts.push_back({&entry, *ref, record});
      } else {
        plan.jobs.push_back({entry.path, entry.stamp.size, ref, entry.stamp.changed});
      }
    }
  }
  resolve_doubts(workspace.root, doubts, plan);
  snapshot.for_each_file([&](FileRef ref) {
    if (!seen[ref.segment][ref.file]) plan.removed.push_back(ref);
  });
  return plan;
}

}  // namespace silica
