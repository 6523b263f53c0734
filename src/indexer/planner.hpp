#pragma once

#include <optional>
#include <string>
#include <vector>

#include <unordered_map>
#include "index/snapshot.hpp"
#include "workspace/folder_tree.hpp"

namespace silica::indexer {

/// What a snapshot lacks to match the disk. Its references hold for that snapshot alone.
struct ChangeSet {
  struct Job {
    std::string path;
    uint64_t size = 0;
    std::optional<index::FileRef> outdated;
    int64_t changed_at = 0;
    std::vector<std::string> sidecar_candidates;  ///< These notes could be the file's sidecar.

    /// Whether it is a large text file that is longer than its outdated entry says.
    bool has_grown(const index::Snapshot& snapshot) const;
  };

  int64_t begun_at = 0;
  std::vector<Job> jobs;
  std::vector<index::FileRef> removed;
  std::vector<std::pair<index::FileRef, FileStat>> touched;
  /// Some file had to be read to be trusted, and would not have to be again after a commit.
  bool settles = false;
  /// The walk could not open or list these.
  std::vector<workspace::WalkEntry> failures;
  /// The text files that a rule or their type leaves out, and the folders that are not entered. They point into the
  /// folders that the plan was made from.
  std::vector<const workspace::WalkEntry*> unsearched;

  /// These wait for their extraction, and are no jobs meanwhile. Their outdated entries are among `removed`.
  std::vector<std::string> slow_documents;

  size_t pending() const { return jobs.size() + removed.size() + slow_documents.size(); }
  /// Returns the most recently changed jobs that should take only a moment together.
  std::vector<Job> quick_jobs() const;
  bool is_small() const { return quick_jobs().size() == jobs.size(); }
  /// Whether there is much to do in many files, as in a first build or after a switch of branches.
  bool is_bulk() const;
};

/// A document with possible sidecars is indexed or left out by what they held at the time. This property of its record
/// has `candidate_fingerprint` of each, so that it is looked at again when one changes.
constexpr const char* k_candidates_property = "sidecar_candidates";
std::string candidate_fingerprint(std::string_view path, uint64_t content_hash);

/// A failure that may pass has this property: the time from which the file is tried again.
constexpr const char* k_retry_property = "retry_at";

/// Compares each file's FileStat with the index, and its content only where that leaves doubt. It remembers the folders
/// that matched, so that after an edit only that folder is compared again.
class Planner {
 public:
  ChangeSet plan(const workspace::Workspace& workspace, const workspace::Folders& folders,
                 const std::shared_ptr<const index::Snapshot>& snapshot);

  /// A write through a mapping may leave the FileStat as it was. While the index has this hash for the file, no
  /// FileStat vouches for it.
  void mark_dirty(const std::string& path, uint64_t content_hash) { dirty_files_[path] = content_hash; }

 private:
  /// A listing in which every file's FileStat matched the index.
  struct Matched {
    std::shared_ptr<const workspace::Folder> folder;
    std::vector<index::FileRef> files;
    std::vector<const workspace::WalkEntry*> unsearched;
  };

  void carry_over_to(const std::shared_ptr<const index::Snapshot>& snapshot);

  std::shared_ptr<const index::Snapshot> snapshot_;
  std::unordered_map<const workspace::Folder*, Matched> matched_;
  std::unordered_map<std::string, uint64_t> dirty_files_;
};

}  // namespace silica::indexer
