#include "index/plan.hpp"

#include <algorithm>
#include <unordered_set>

#include "base/hash.hpp"
#include "base/path.hpp"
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
  std::vector<std::string> namesakes;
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
      plan.jobs.push_back({doubt.entry->path, stamp.size, doubt.ref, stamp.changed, doubt.namesakes});
    } else if (stamp != doubt.record.stamp) {
      plan.touched.emplace_back(doubt.ref, stamp);
    } else {
      plan.settles |= stamp.settled_at(plan.begun_at);
    }
  }
}

/// One folder's part of a plan.
struct Comparison {
  std::vector<FileRef> files;  ///< That the index has, up to date or not.
  std::vector<Plan::Job> jobs;
  std::vector<Doubt> doubts;
  std::vector<Entry> faults;
  std::vector<const Entry*> unsearched;
  /// The documents that have namesakes or were left out for one, each as the job that it may have to become.
  std::vector<Plan::Job> paired;
};

bool has_same_namesakes(const Snapshot& snapshot, const Plan::Job& document) {
  std::string marks;
  for (const std::string& note : document.namesakes) {
    const auto ref = snapshot.find(note);
    if (ref && snapshot.file(*ref).status == FileStatus::indexed)
      marks += namesake_mark(note, snapshot.file(*ref).content_hash);
  }
  const FileRef ref = *document.outdated;
  return snapshot.segments[ref.segment]->structure(snapshot.file(ref), true).properties[k_namesakes_property] == marks;
}

/// Adds the documents whose namesakes have changed, or are about to be indexed.
void add_paired_jobs(const Snapshot& snapshot, std::vector<Plan::Job> paired, Plan& plan) {
  if (paired.empty()) return;
  std::unordered_set<std::string> planned;
  for (const Plan::Job& job : plan.jobs) planned.insert(job.path);
  const auto is_planned = [&](const std::string& path) { return planned.contains(path); };
  for (Plan::Job& document : paired) {
    if (!is_planned(document.path) &&
        (std::ranges::any_of(document.namesakes, is_planned) || !has_same_namesakes(snapshot, document)))
      plan.jobs.push_back(std::move(document));
  }
}

/// A folder's files mostly follow each other in a segment, and that is far quicker to check than to look up.
std::optional<FileRef> find_after(const Snapshot& snapshot, const std::vector<FileRef>& before, std::string_view path) {
  if (before.empty()) return snapshot.find(path);
  const FileRef next{before.back().segment, before.back().file + 1};
  const LiveSegment& segment = snapshot.segments[next.segment];
  const bool is_next =
      next.file < segment->file_count() && !segment.is_deleted(next.file) && snapshot.path(next) == path;
  return is_next ? next : snapshot.find(path);
}

Comparison compare(const Workspace& workspace, const Folder& folder, const Snapshot& snapshot,
                   const std::unordered_map<std::string, uint64_t>& suspects) {
  Comparison found;
  for (const Entry& entry : folder.entries) {
    if (entry.failed) found.faults.push_back(entry);
    Selection selection =
        entry.reason.empty() ? select_file(workspace, folder, entry) : Selection{FileStatus::excluded};
    if (selection.status != FileStatus::indexed) {
      const bool is_skipped_folder = entry.is_folder && !entry.failed && file_name(entry.path) != ".git";
      if (is_skipped_folder || is_unsearched_text(entry)) found.unsearched.push_back(&entry);
      continue;
    }
    const auto ref = find_after(snapshot, found.files, entry.path);
    if (!ref) {
      found.jobs.push_back({entry.path, entry.stamp.size, {}, entry.stamp.changed, std::move(selection.namesakes)});
      continue;
    }
    found.files.push_back(*ref);
    const FileRecord record = snapshot.file(*ref);
    if (!selection.namesakes.empty() ||
        (record.status == FileStatus::excluded && format_of(entry.path).lane == Lane::document))
      found.paired.push_back({entry.path, entry.stamp.size, ref, entry.stamp.changed, selection.namesakes});
    const bool was_read = record.content_hash != 0;
    const bool is_suspect = suspects.contains(entry.path) && suspects.at(entry.path) == record.content_hash;
    if (!is_suspect && record.stamp == entry.stamp && (!was_read || record.stamp.settled_at(snapshot.verified_at)))
      continue;
    if (was_read && record.stamp.size == entry.stamp.size) {
      found.doubts.push_back({&entry, *ref, record, std::move(selection.namesakes)});
    } else {
      found.jobs.push_back({entry.path, entry.stamp.size, ref, entry.stamp.changed, std::move(selection.namesakes)});
    }
  }
  return found;
}

}  // namespace

std::string namesake_mark(std::string_view path, uint64_t content_hash) {
  return hex(hash_bytes(path, content_hash));
}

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

void Planner::carry_over_to(const std::shared_ptr<const Snapshot>& snapshot) {
  const auto old = std::exchange(snapshot_, snapshot);
  if (old == snapshot) return;
  if (!old || snapshot->verified_at < old->verified_at) return matched_.clear();
  const std::vector<LiveSegment>& segments = snapshot->segments;
  std::vector<uint32_t> places(old->segments.size());
  std::ranges::transform(old->segments, places.begin(), [&](const LiveSegment& segment) {
    return std::ranges::find(segments, segment.shared(), &LiveSegment::shared) - segments.begin();
  });
  const auto moves_along = [&](FileRef& ref) {
    ref.segment = places[ref.segment];
    return ref.segment < segments.size() && !segments[ref.segment].is_deleted(ref.file);
  };
  for (auto each = matched_.begin(); each != matched_.end();)
    each = std::ranges::all_of(each->second.files, moves_along) ? std::next(each) : matched_.erase(each);
}

Plan Planner::plan(const Workspace& workspace, const Folders& folders,
                   const std::shared_ptr<const Snapshot>& snapshot) {
  constexpr size_t k_folders_per_thread = 64;
  Plan plan{.begun_at = wall_clock_ns()};
  carry_over_to(snapshot);
  std::vector<std::vector<bool>> seen;
  seen.reserve(snapshot->segments.size());
  for (const LiveSegment& segment : snapshot->segments) seen.emplace_back(segment->file_count());
  const auto see = [&](const std::vector<FileRef>& files) {
    for (const FileRef ref : files) seen[ref.segment][ref.file] = true;
  };

  auto earlier = std::exchange(matched_, {});
  matched_.reserve(folders.size());
  Folders unknown;
  for (const auto& folder : folders) {
    if (auto known = earlier.extract(folder.get())) {
      see(known.mapped().files);
      std::ranges::copy(known.mapped().unsearched, std::back_inserter(plan.unsearched));
      matched_.insert(std::move(known));
    } else {
      unknown.push_back(folder);
    }
  }
  std::vector<Comparison> comparisons(unknown.size());
  for_each_index(unknown.size(), std::min<size_t>(core_count(), unknown.size() / k_folders_per_thread),
                 [&](size_t i) { comparisons[i] = compare(workspace, *unknown[i], *snapshot, suspects_); });

  std::vector<Doubt> doubts;
  std::vector<Plan::Job> paired;
  for (size_t i = 0; i < unknown.size(); ++i) {
    Comparison& found = comparisons[i];
    see(found.files);
    std::ranges::copy(found.unsearched, std::back_inserter(plan.unsearched));
    const bool is_settled = found.jobs.empty() && found.doubts.empty();
    if (is_settled)
      std::erase_if(found.paired, [&](const Plan::Job& each) { return has_same_namesakes(*snapshot, each); });
    if (is_settled && found.faults.empty() && found.paired.empty())
      matched_[unknown[i].get()] = {unknown[i], std::move(found.files), std::move(found.unsearched)};
    std::ranges::move(found.paired, std::back_inserter(paired));
    std::ranges::move(found.jobs, std::back_inserter(plan.jobs));
    std::ranges::move(found.doubts, std::back_inserter(doubts));
    std::ranges::move(found.faults, std::back_inserter(plan.faults));
  }
  resolve_doubts(workspace.root, doubts, plan);
  add_paired_jobs(*snapshot, std::move(paired), plan);
  for (const Doubt& doubt : doubts) {
    if (doubt.same_content) suspects_.erase(doubt.entry->path);
  }
  snapshot->for_each_file([&](FileRef ref) {
    if (!seen[ref.segment][ref.file]) plan.removed.push_back(ref);
  });
  return plan;
}

}  // namespace silica
