#include "workspace/folder_tree.hpp"

#include <algorithm>
#include "util/path.hpp"

namespace silica::workspace {
namespace {

/// Lists the changed folders again. Returns false if a walked folder was added, removed or changed, which needs a walk.
bool relist_changed(const Workspace& workspace, const Watcher::Changes& changes, Folders& folders) {
  if (changes.folders.empty()) return true;
  std::set<std::string> unexplained = changes.subfolders;
  for (auto& folder : folders) {
    if (changes.subfolders.contains(folder->path)) return false;
    const auto names = changes.folders.find(folder->path);
    if (names == changes.folders.end()) continue;
    folder = std::make_shared<Folder>(relist(workspace, *folder, names->second));
    for (const WalkEntry& entry : folder->entries) unexplained.erase(entry.path);
  }
  return std::ranges::none_of(unexplained,
                              [&](const std::string& path) { return exists(join_path(workspace.root, path)); });
}

}  // namespace

FolderTree::FolderTree(std::shared_ptr<const Workspace> workspace, bool watch) : workspace_(std::move(workspace)) {
  if (watch) watcher_.emplace(workspace_->root);
}

bool FolderTree::refresh() {
  if (!watcher_) {
    walk_ = walk(*workspace_);
    return true;
  }
  const Watcher::Changes changes = watcher_->drain();
  // Move the listing out, so that a failure below cannot leave one that has missed the drained events.
  std::optional<Walk> known = std::exchange(walk_, std::nullopt);
  // No event is sent when a folder above the root is replaced, or for a write through a hard link.
  const uint64_t root_inode = file_info(workspace_->root).value_or(FileInfo{}).file_stat.inode;
  const auto now = std::chrono::steady_clock::now();
  const bool in_doubt = std::exchange(root_inode_, root_inode) != root_inode || now > next_walk_;
  if (!known || in_doubt || changes.everything || !std::ranges::all_of(known->excludes, &GitExcludes::is_current) ||
      !relist_changed(*workspace_, changes, known->folders)) {
    watcher_->begin_walk();
    walk_ = walk(*workspace_, [this](const std::string& folder) { watcher_->watch(folder); });
    watcher_->end_walk();
    // Missed events are rare, so spend only about a thousandth of the time on the periodic walks that catch them.
    next_walk_ = now + std::clamp<std::chrono::nanoseconds>(1000 * (std::chrono::steady_clock::now() - now),
                                                            std::chrono::seconds(30), std::chrono::minutes(5));
    return true;
  }
  walk_ = std::move(known);
  return !changes.folders.empty();
}

}  // namespace silica::workspace
