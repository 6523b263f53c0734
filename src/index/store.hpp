#pragma once

#include <functional>
#include <mutex>
#include <set>

#include "index/segment_writer.hpp"
#include "index/snapshot.hpp"
#include "index/writer_lock.hpp"
#include "util/storage.hpp"
#include "workspace/workspace.hpp"

namespace silica::index {

/// When this many files change at once, it may be a switch of branches.
constexpr size_t k_fewest_for_branch = 16;

/// The index's folder: segment files, and the manifest that names the live ones. Reading takes no lock and never
/// waits. Writing needs the lock. It can be used from several threads.
class IndexStore {
 public:
  IndexStore(const workspace::Workspace& workspace, Storage& storage);

  /// Returns the last commit, less whatever is damaged or was made with other settings. It is the same object while
  /// nothing changes.
  std::shared_ptr<const Snapshot> load();
  /// Finds the segments that made a read throw Corrupt, and leaves them out from now on.
  void drop_corrupt_segments();

  /// See WriterLock.
  std::optional<WriterLock> lock(std::chrono::milliseconds timeout, const std::stop_token& stop = {});
  bool has_stalled_writer() const { return WriterLock::has_stalled(folder_); }
  /// Stores a segment durably. It is no part of the index until a commit names it.
  std::shared_ptr<const Segment> write_segment(const std::function<void(uint64_t id, const ByteSink&)>& write);
  /// Replaces the manifest atomically.
  void commit(const Snapshot& snapshot);
  /// Removes every file that the committed `snapshot` does not need. Nothing may be writing a segment meanwhile.
  void remove_unused(const Snapshot& snapshot);
  /// Keeps the segments of `before` that the committed `after` does not need, in case their files come back with their
  /// branch. Those that are kept are bounded in age and size.
  void retire(const Snapshot& before, const Snapshot& after);
  std::vector<std::shared_ptr<const Segment>> retired_segments() const;
  /// Removes those that are too old, and the oldest of the rest until they fit into `room` bytes.
  void prune_retired(uint64_t room);

 private:
  std::string segment_path(uint64_t id) const;
  bool is_untouched(const Segment& segment) const;
  std::shared_ptr<const Segment> open_segment(uint64_t id) const;
  Snapshot read_manifest(std::string_view bytes) const;

  Storage& storage_;
  std::string folder_;
  std::string manifest_path_;
  std::string retired_folder_;
  uint64_t fingerprint_;

  std::mutex mutex_;
  std::string loaded_manifest_;
  std::shared_ptr<const Snapshot> loaded_;
  std::set<uint64_t> corrupt_;
};

}  // namespace silica::index
