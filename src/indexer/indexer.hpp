#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "indexer/update.hpp"

namespace silica::indexer {

/// The disk and the stored index, compared.
struct ScanResult {
  workspace::Folders folders;
  std::shared_ptr<const index::Snapshot> snapshot;
  ChangeSet changes;

  IndexStatus status() const;
};

/// An index to answer from. It holds nothing that was out of date when it was made.
struct IndexReader {
  index::Snapshot snapshot;
  IndexStatus status;
  std::vector<workspace::WalkEntry> failures;
  workspace::Folders folders;
  std::vector<const workspace::WalkEntry*> unsearched;  ///< As in a ChangeSet.
};

/// Keeps a root's index in step with its files. It can be used from several threads.
///
/// A one-shot index catches up in the caller's thread. A resident one watches the folders, takes small edits in at
/// once, in memory, and leaves the disk and all larger work to a background thread.
class Indexer {
 public:
  Indexer(const std::shared_ptr<const workspace::Workspace>& workspace, Storage& storage, bool watching,
          std::function<void(const Progress&)> on_progress);

  const extract::Loader& loader() const { return loader_; }

  /// Changes nothing.
  std::shared_ptr<const ScanResult> scan();
  /// Catches up first. It reports `pending` files only if another process is indexing them or, when resident, if they
  /// take more than about a second.
  std::shared_ptr<const IndexReader> reader();
  /// Catches up on disk, however long that takes, and tries failed files again. Returns how many files it read anew.
  size_t update(bool rebuild);

  /// The document of an indexed file that has not changed, without parsing it again. It has no comments.
  std::optional<Document> stored_document(const std::string& path);

  /// These files turned out to differ from the snapshot: compare everything again, and them by their content.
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
  std::shared_ptr<const IndexReader> one_shot_reader();
  std::shared_ptr<const IndexReader> watching_reader();
  std::shared_ptr<const IndexReader> quick_reader(const ScanResult& scan) const;
  void run_pass(const std::stop_token& stop);
  void request_background_pass(std::optional<std::chrono::steady_clock::time_point> wait_until);
  void run_background(const std::stop_token& stop);

  std::shared_ptr<const workspace::Workspace> workspace_;
  extract::Loader loader_;
  index::IndexStore store_;
  bool is_watching_;
  std::function<void(const Progress&)> on_progress_;

  std::mutex scan_mutex_;
  workspace::FolderTree tree_;
  Planner planner_;
  std::shared_ptr<const index::Snapshot>
      unsaved_;  ///< Takes the store's place in a resident index once saving has failed.
  std::shared_ptr<const ScanResult> scan_;
  std::shared_ptr<const ScanResult> reader_scan_;
  std::shared_ptr<const IndexReader> reader_;

  std::mutex passes_mutex_;
  std::condition_variable_any passes_changed_;
  uint64_t passes_wanted_ = 1;
  uint64_t passes_done_ = 0;
  bool pass_is_urgent_ = true;
  std::jthread background_;  ///< Last, so that it ends before what it uses.
};

}  // namespace silica::indexer
