#include "workspace/watcher.hpp"

#include "platform/environment.hpp"
#include "util/path.hpp"
#include "workspace/walk.hpp"

namespace silica::workspace {
Watcher::Watcher(std::string root)
    : root_(std::move(root)), events_(environment_variable("SILICA_WATCH") == "0" ? nullptr : open_folder_events()) {}

void Watcher::begin_walk() {
  former_folders_.merge(folders_);
  folders_.clear();
  incomplete_ = !events_;
}

void Watcher::watch(const std::string& folder) {
  if (!events_) return;
  const FolderEvents::Watch added = events_->add(join_path(root_, folder));
  const std::scoped_lock lock(mutex_);
  // A bind mount can show one folder under two paths, and they would share a watch.
  const bool is_shared = added.id && !folders_.emplace(*added.id, folder).second;
  incomplete_ |= !added.is_reliable || is_shared;
}

void Watcher::end_walk() {
  // An incomplete set of watches cannot replace a walk, so release them for the user's other programs.
  if (incomplete_) {
    former_folders_.merge(folders_);
    folders_.clear();
  }
  for (const auto& [id, folder] : former_folders_) {
    if (!folders_.contains(id)) events_->remove(id);
  }
  former_folders_.clear();
}

Watcher::Changes Watcher::drain() {
  const auto events = events_ ? events_->take() : std::nullopt;
  if (!events) return {.everything = true};
  Changes changes{.everything = incomplete_};
  for (const FolderEvents::Event& event : *events) {
    const auto folder = folders_.find(event.watch);
    if (folder == folders_.end()) continue;
    changes.everything |= event.ends_watch || affects_traversal(event.name, event.comes_or_goes);
    if (event.is_folder) changes.subfolders.insert(join_path(folder->second, event.name));
    changes.folders[folder->second].insert(event.name);
  }
  return changes;
}

}  // namespace silica::workspace
