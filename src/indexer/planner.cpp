#include "indexer/planner.hpp"

#include <algorithm>
#include <unordered_set>

#include "extract/format.hpp"
#include "extract/selection.hpp"
#include "util/hash.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "util/threads.hpp"

namespace silica::indexer {
namespace {

/// A file that may or may not hold what the index says.
struct RacyFile {
  const workspace::WalkEntry* entry;
  index::FileRef ref;
  index::FileRecord record;
  std::vector<std::string> sidecar_candidates;
  bool same_content = false;
};

bool has_same_content(const std::string& root, const RacyFile& racy) {
  try {
    const InputFile file(root, racy.entry->path);
    return file.file_stat() == racy.entry->file_stat && hash_file(file) == racy.record.content_hash;
  } catch (const SystemError&) {
    return false;
  }
}

void compare_contents(const std::string& root, std::vector<RacyFile>& racy_files, ChangeSet& changes) {
  constexpr size_t k_files_per_thread = 64;
  for_each_index(racy_files.size(), std::min<size_t>(core_count(), racy_files.size() / k_files_per_thread),
                 [&](size_t i) { racy_files[i].same_content = has_same_content(root, racy_files[i]); });
  for (const RacyFile& racy : racy_files) {
    const FileStat& file_stat = racy.entry->file_stat;
    if (!racy.same_content) {
      changes.jobs.push_back({racy.entry->path, file_stat.size, racy.ref, file_stat.changed, racy.sidecar_candidates});
    } else if (file_stat != racy.record.file_stat) {
      changes.touched.emplace_back(racy.ref, file_stat);
    } else {
      changes.settles |= !file_stat.is_racy_at(changes.begun_at);
    }
  }
}

/// One folder's part of a plan.
struct Comparison {
  std::vector<index::FileRef> files;  ///< The index has these files, whether up to date or not.
  std::vector<ChangeSet::Job> jobs;
  std::vector<RacyFile> racy_files;
  std::vector<workspace::WalkEntry> failures;
  std::vector<const workspace::WalkEntry*> unsearched;
  /// These documents have a possible sidecar, or were left out for one. Each becomes a job if that has changed.
  std::vector<ChangeSet::Job> paired;
};

bool has_same_candidates(const index::Snapshot& snapshot, const ChangeSet::Job& document) {
  std::string marks;
  for (const std::string& note : document.sidecar_candidates) {
    const auto ref = snapshot.find(note);
    if (ref && snapshot.file(*ref).status == FileStatus::indexed)
      marks += candidate_fingerprint(note, snapshot.file(*ref).content_hash);
  }
  const index::FileRef ref = *document.outdated;
  return snapshot.segments[ref.segment]->structure(snapshot.file(ref), true).properties[k_candidates_property] == marks;
}

bool is_due_for_retry(const index::Snapshot& snapshot, index::FileRef ref) {
  Document failed = snapshot.segments[ref.segment]->structure(snapshot.file(ref), true);
  return parse_number<int64_t>(failed.properties[k_retry_property]).value_or(INT64_MAX) <= wall_clock_ns();
}

/// Adds the documents whose possible sidecars have changed, or are about to be indexed.
void add_paired_jobs(const index::Snapshot& snapshot, std::vector<ChangeSet::Job> paired, ChangeSet& changes) {
  if (paired.empty()) return;
  std::unordered_set<std::string> planned;
  for (const ChangeSet::Job& job : changes.jobs) planned.insert(job.path);
  const auto is_planned = [&](const std::string& path) { return planned.contains(path); };
  for (ChangeSet::Job& document : paired) {
    if (!is_planned(document.path) &&
        (std::ranges::any_of(document.sidecar_candidates, is_planned) || !has_same_candidates(snapshot, document)))
      changes.jobs.push_back(std::move(document));
  }
}

/// A folder's files mostly follow each other in a segment, and that is far quicker to check than to look up.
std::optional<index::FileRef> find_after(const index::Snapshot& snapshot, const std::vector<index::FileRef>& before,
                                         std::string_view path) {
  if (before.empty()) return snapshot.find(path);
  const index::FileRef next{before.back().segment, before.back().file + 1};
  const index::LiveSegment& segment = snapshot.segments[next.segment];
  const bool is_next =
      next.file < segment->file_count() && !segment.is_deleted(next.file) && snapshot.path(next) == path;
  return is_next ? next : snapshot.find(path);
}

Comparison compare(const workspace::Workspace& workspace, const workspace::Folder& folder,
                   const index::Snapshot& snapshot, const std::unordered_map<std::string, uint64_t>& dirty_files) {
  Comparison found;
  for (const workspace::WalkEntry& entry : folder.entries) {
    if (entry.failed) found.failures.push_back(entry);
    extract::Selection selection = entry.reason.empty() ? extract::select_file(workspace, folder, entry)
                                                        : extract::Selection{FileStatus::excluded};
    if (selection.status != FileStatus::indexed) {
      const bool is_skipped_folder = entry.is_folder && !entry.failed && file_name(entry.path) != ".git";
      if (is_skipped_folder || extract::is_unsearched_text(entry)) found.unsearched.push_back(&entry);
      continue;
    }
    const auto ref = find_after(snapshot, found.files, entry.path);
    if (!ref) {
      found.jobs.push_back(
          {entry.path, entry.file_stat.size, {}, entry.file_stat.changed, std::move(selection.sidecar_candidates)});
      continue;
    }
    found.files.push_back(*ref);
    const index::FileRecord record = snapshot.file(*ref);
    if (!selection.sidecar_candidates.empty() ||
        (record.status == FileStatus::excluded &&
         extract::format_of(entry.path).category == extract::FormatCategory::document))
      found.paired.push_back(
          {entry.path, entry.file_stat.size, ref, entry.file_stat.changed, selection.sidecar_candidates});
    const bool was_read = record.content_hash != 0;
    const bool is_dirty = dirty_files.contains(entry.path) && dirty_files.at(entry.path) == record.content_hash;
    const bool is_due = record.status == FileStatus::failed && is_due_for_retry(snapshot, *ref);
    if (!is_dirty && !is_due && record.file_stat == entry.file_stat &&
        (!was_read || !record.file_stat.is_racy_at(snapshot.verified_at)))
      continue;
    if (was_read && !is_due && record.file_stat.size == entry.file_stat.size) {
      found.racy_files.push_back({&entry, *ref, record, std::move(selection.sidecar_candidates)});
    } else {
      found.jobs.push_back(
          {entry.path, entry.file_stat.size, ref, entry.file_stat.changed, std::move(selection.sidecar_candidates)});
    }
  }
  return found;
}

}  // namespace

std::string candidate_fingerprint(std::string_view path, uint64_t content_hash) {
  return hex(hash_bytes(path, content_hash));
}

bool ChangeSet::Job::has_grown(const index::Snapshot& snapshot) const {
  const index::FileRecord old = outdated ? snapshot.file(*outdated) : index::FileRecord();
  return old.file_stat.size >= index::k_smallest_growing_file && size > old.file_stat.size &&
         old.status == FileStatus::indexed && extract::format_of(path).is_text();
}

std::vector<ChangeSet::Job> ChangeSet::quick_jobs() const {
  constexpr size_t k_max_files = 400;
  std::vector<Job> quick(std::min(jobs.size(), k_max_files));
  std::ranges::partial_sort_copy(jobs, quick, std::greater(), &Job::changed_at, &Job::changed_at);
  uint64_t room = k_mebibyte;
  std::erase_if(quick, [&](const Job& job) {
    // No size tells how long a child process will take over a document.
    if (job.size > room || extract::format_of(job.path).category == extract::FormatCategory::document) return true;
    room -= job.size;
    return false;
  });
  return quick;
}

bool ChangeSet::is_bulk() const {
  constexpr size_t k_few = 16;
  return jobs.size() > quick_jobs().size() + k_few;
}

void Planner::carry_over_to(const std::shared_ptr<const index::Snapshot>& snapshot) {
  const auto old = std::exchange(snapshot_, snapshot);
  if (old == snapshot) return;
  if (!old || snapshot->verified_at < old->verified_at) return matched_.clear();
  const std::vector<index::LiveSegment>& segments = snapshot->segments;
  std::vector<uint32_t> places(old->segments.size());
  std::ranges::transform(old->segments, places.begin(), [&](const index::LiveSegment& segment) {
    return std::ranges::find(segments, segment.shared(), &index::LiveSegment::shared) - segments.begin();
  });
  const auto moves_along = [&](index::FileRef& ref) {
    ref.segment = places[ref.segment];
    return ref.segment < segments.size() && !segments[ref.segment].is_deleted(ref.file);
  };
  for (auto each = matched_.begin(); each != matched_.end();)
    each = std::ranges::all_of(each->second.files, moves_along) ? std::next(each) : matched_.erase(each);
}

ChangeSet Planner::plan(const workspace::Workspace& workspace, const workspace::Folders& folders,
                        const std::shared_ptr<const index::Snapshot>& snapshot) {
  constexpr size_t k_folders_per_thread = 64;
  ChangeSet changes{.begun_at = wall_clock_ns()};
  carry_over_to(snapshot);
  std::vector<std::vector<bool>> seen;
  seen.reserve(snapshot->segments.size());
  for (const index::LiveSegment& segment : snapshot->segments) seen.emplace_back(segment->file_count());
  const auto see = [&](const std::vector<index::FileRef>& files) {
    for (const index::FileRef ref : files) seen[ref.segment][ref.file] = true;
  };

  auto earlier = std::exchange(matched_, {});
  matched_.reserve(folders.size());
  workspace::Folders unknown;
  for (const auto& folder : folders) {
    if (auto known = earlier.extract(folder.get())) {
      see(known.mapped().files);
      std::ranges::copy(known.mapped().unsearched, std::back_inserter(changes.unsearched));
      matched_.insert(std::move(known));
    } else {
      unknown.push_back(folder);
    }
  }
  std::vector<Comparison> comparisons(unknown.size());
  for_each_index(unknown.size(), std::min<size_t>(core_count(), unknown.size() / k_folders_per_thread),
                 [&](size_t i) { comparisons[i] = compare(workspace, *unknown[i], *snapshot, dirty_files_); });

  std::vector<RacyFile> racy_files;
  std::vector<ChangeSet::Job> paired;
  for (size_t i = 0; i < unknown.size(); ++i) {
    Comparison& found = comparisons[i];
    see(found.files);
    std::ranges::copy(found.unsearched, std::back_inserter(changes.unsearched));
    const bool is_settled = found.jobs.empty() && found.racy_files.empty();
    if (is_settled)
      std::erase_if(found.paired, [&](const ChangeSet::Job& each) { return has_same_candidates(*snapshot, each); });
    if (is_settled && found.failures.empty() && found.paired.empty())
      matched_[unknown[i].get()] = {unknown[i], std::move(found.files), std::move(found.unsearched)};
    std::ranges::move(found.paired, std::back_inserter(paired));
    std::ranges::move(found.jobs, std::back_inserter(changes.jobs));
    std::ranges::move(found.racy_files, std::back_inserter(racy_files));
    std::ranges::move(found.failures, std::back_inserter(changes.failures));
  }
  compare_contents(workspace.root, racy_files, changes);
  add_paired_jobs(*snapshot, std::move(paired), changes);
  for (const RacyFile& racy : racy_files) {
    if (racy.same_content) dirty_files_.erase(racy.entry->path);
  }
  snapshot->for_each_file([&](index::FileRef ref) {
    if (!seen[ref.segment][ref.file]) changes.removed.push_back(ref);
  });
  return changes;
}

}  // namespace silica::indexer
