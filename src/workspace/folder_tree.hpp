#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "workspace/walk.hpp"
#include "workspace/watcher.hpp"

namespace silica::workspace {

using Folders = std::vector<std::shared_ptr<const Folder>>;

/// A listing of the root's folders. A watcher keeps it current if one is requested and works; otherwise each refresh
/// walks the root.
class FolderTree {
 public:
  FolderTree(std::shared_ptr<const Workspace> workspace, bool watch);

  /// Applies every change made so far. Returns false only if there was certainly none.
  bool refresh();
  /// Forces a full walk on the next refresh, for writes that send no event, such as through a hard link or mmap.
  void invalidate() { walk_.reset(); }
  const Folders& folders() const { return walk_->folders; }

 private:
  std::shared_ptr<const Workspace> workspace_;
  std::optional<Watcher> watcher_;
  std::optional<Walk> walk_;
  uint64_t root_inode_ = 0;
  std::chrono::steady_clock::time_point next_walk_;
};

}  // namespace silica::workspace
