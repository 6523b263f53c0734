#pragma once

#include <mutex>

#include "indexer/busy_files.hpp"
#include "indexer/slow_documents.hpp"
#include "indexer/update.hpp"
#include "util/background_worker.hpp"

namespace silica::indexer {

/// The result of comparing the disk with the stored index.
struct ScanResult {
  workspace::Folders folders;
  std::shared_ptr<const index::Snapshot> snapshot;
  ChangeSet changes;
  std::set<std::string> slow_marks;  ///< The plan was made while these waited.

  IndexStatus status() const;
};

/// An index to answer from. It holds nothing that was out of date when it was made.
struct IndexReader {
  index::Snapshot snapshot;
  IndexStatus status;
  std::vector<workspace::WalkEntry> failures;
  workspace::Folders folders;
  std::vector<const workspace::WalkEntry*> unsearched;  ///< These point into `folders`.
  std::vector<std::string> pending_paths = {};          ///< The snapshot lacks these files.
  /// If some of those are large and have grown, as logs do, this reader has them as far as they were indexed.
  std::shared_ptr<const IndexReader> with_grown_files = {};
};

/// Keeps a root's index in step with its files. It can be used from several threads.
///
/// A one-shot indexer catches up in the caller's thread. A watching one takes small edits in at once, in memory, and
/// leaves the disk and all larger work to a background thread. If saving fails, or the process that holds the lock
/// is suspended, the index is kept in memory.
///
/// The store's lock, which other processes share, is taken before `scan_mutex_` and never while that is held.
class Indexer {
 public:
  Indexer(const std::shared_ptr<const workspace::Workspace>& workspace, Storage& storage, bool watching,
          std::function<void(const Progress&)> on_progress);
  ~Indexer();

  const extract::Loader& loader() const { return loader_; }

  /// Compares the disk with the stored index, and changes nothing.
  std::shared_ptr<const ScanResult> scan();
  /// Catches up first. It reports `pending` files only if they are slow documents, if another process is indexing them
  /// or, when watching, if they take more than about a second.
  std::shared_ptr<const IndexReader> reader(const std::stop_token& stop = {});
  /// Returns what is stored and still true, and reads no file. All other files are pending.
  std::shared_ptr<const IndexReader> stored_reader();
  /// Catches up on disk, however long that takes, and tries failed files again. Returns how many files it read anew.
  size_t update(bool rebuild, const std::stop_token& stop = {});

  /// Returns the document of an indexed file that has not changed, without parsing it again. It has no comments.
  std::optional<Document> stored_document(const std::string& path);

  /// Whether this is a large log that was indexed at `version`, and has since only gained text at its end.
  bool has_only_grown_since(const std::string& path, std::string_view version);

  /// These files turned out to differ from the snapshot. The next scan compares all files again, and these by their
  /// content.
  void invalidate(const index::Snapshot& snapshot, std::span<const index::FileRef> files);

  /// Runs `work`, which uses this index. If it meets damage, the damaged part is dropped and it runs again.
  auto with_recovery(const auto& work) {
    for (int attempts = 1;; ++attempts) {
      try {
        return work();
      } catch (const Corrupt&) {
        if (attempts == 3) throw;
        store_.drop_corrupt_segments();
      }
    }
  }

 private:
  std::shared_ptr<const ScanResult> rescan(const std::shared_ptr<const ScanResult>& earlier);
  std::shared_ptr<const IndexReader> one_shot_reader(const std::stop_token& stop);
  std::shared_ptr<const IndexReader> catch_up_once(const std::stop_token& stop);
  std::shared_ptr<const IndexReader> watching_reader();
  index::WriterLock wait_for_lock(const std::stop_token& stop);
  bool save_changes(const std::stop_token& stop);
  void finish_slow_documents(const std::stop_token& stop);
  void run_pass(const std::stop_token& stop);
  void run_in_background(const std::stop_token& stop);

  std::shared_ptr<const workspace::Workspace> workspace_;
  extract::Loader loader_;
  index::IndexStore store_;
  SlowDocuments slow_documents_;
  bool is_watching_;
  std::function<void(const Progress&)> on_progress_;

  std::mutex scan_mutex_;
  workspace::FolderTree tree_;
  Planner planner_;
  std::shared_ptr<const index::Snapshot> unsaved_;  ///< It takes the store's place while we cannot save.
  bool has_failed_to_save_ = false;
  BusyFiles busy_files_;
  std::shared_ptr<const ScanResult> scan_;
  std::shared_ptr<const ScanResult> reader_scan_;
  std::shared_ptr<const IndexReader> reader_;

  // These come last, so that they end before what they use.
  std::optional<BackgroundWorker> background_;
  std::optional<BackgroundWorker> finisher_;
};

}  // namespace silica::indexer
