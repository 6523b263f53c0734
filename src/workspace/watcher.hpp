#pragma once

#include <mutex>
#include <set>
#include <string>
#include <unordered_map>

#include "platform/folder_events.hpp"

namespace silica::workspace {

/// Learns from the system in which folders something changed. It has no thread: events wait in the
/// system's queue until `drain`, which therefore knows of every write that finished before it was called.
class Watcher {
 public:
  struct Changes {
    bool everything = false;  ///< Only a full walk can tell.
    std::set<std::string> folders;
    std::set<std::string> subfolders;  ///< These were made, moved, removed or given another mode.
  };

  explicit Watcher(std::string root);

  /// A full walk calls `watch` on each folder before listing it, from any thread, between these two.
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
  /// Some folder is not watched: the quota is used up, or other machines can write to its file system.
  bool incomplete_ = true;
};

}  // namespace silica::workspace
