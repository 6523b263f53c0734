#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <unordered_map>

#include "platform/folder_events.hpp"

namespace silica::workspace {

/// Reports which folders have changed. It has no thread: events stay in the system's queue until `drain`, which
/// therefore sees every write that finished before the call.
class Watcher {
 public:
  struct Changes {
    bool everything = false;                               ///< The changes are unknown, so a full walk is needed.
    std::map<std::string, std::set<std::string>> folders;  ///< Each has the names that changed in it.
    std::set<std::string> subfolders;  ///< The folders that were created, moved, removed or given a new mode.
  };

  explicit Watcher(std::string root);

  /// A full walk calls `begin_walk`, then `watch` from any thread before listing each folder, then `end_walk`.
  void begin_walk();
  void watch(const std::string& folder);
  void end_walk();

  Changes drain();

 private:
  std::string root_;
  std::unique_ptr<FolderEvents> events_;
  std::mutex mutex_;
  std::unordered_map<int, std::string> folders_;
  std::unordered_map<int, std::string> former_folders_;
  /// True if some folder is not reliably watched, because the quota is used up or its file system is remote.
  bool incomplete_ = true;
};

}  // namespace silica::workspace
