#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "workspace/walk.hpp"
#include "workspace/watcher.hpp"

namespace silica::workspace {

using Folders = std::vector<std::shared_ptr<const Folder>>;

/// The root's folders, kept current by a watcher where one is wanted and works, else by walking each time.
class FolderTree {
 public:
  FolderTree(std::shared_ptr<const Workspace> workspace, bool watch);

  /// Takes in every change made so far. False if there was certainly none.
  bool refresh();
  /// Makes the next refresh a full walk: a write through a hard link or a mapping sends no event.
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
