#include "workspace/watcher.hpp"

#include <linux/magic.h>
#include <sys/inotify.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <array>

#include "util/path.hpp"
#include "util/strings.hpp"
#include "workspace/walk.hpp"

namespace silica::workspace {
namespace {

constexpr uint32_t k_watched_events = IN_CREATE | IN_DELETE | IN_MODIFY | IN_ATTRIB | IN_CLOSE_WRITE | IN_MOVE |
                                      IN_DELETE_SELF | IN_MOVE_SELF | IN_ONLYDIR | IN_DONT_FOLLOW | IN_EXCL_UNLINK;
constexpr uint32_t k_structural_events = IN_DELETE_SELF | IN_MOVE_SELF | IN_UNMOUNT | IN_IGNORED;

/// Whether all writes pass through this kernel. Network and host-shared file systems send no events for others'.
bool is_local(const std::string& path) {
  constexpr uint32_t k_zfs = 0x2FC12FC1;
  constexpr uint32_t k_bcachefs = 0xCA451A4E;
  constexpr std::array<uint32_t, 11> k_local{
      EXT4_SUPER_MAGIC,  XFS_SUPER_MAGIC,       BTRFS_SUPER_MAGIC, F2FS_SUPER_MAGIC,     TMPFS_MAGIC,
      MSDOS_SUPER_MAGIC, OVERLAYFS_SUPER_MAGIC, SQUASHFS_MAGIC,    ECRYPTFS_SUPER_MAGIC, k_zfs,
      k_bcachefs};
  struct statfs system{};
  return statfs(path.c_str(), &system) == 0 && contains(k_local, static_cast<uint32_t>(system.f_type));
}

}  // namespace

Watcher::Watcher(std::string root) : root_(std::move(root)), events_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {}

void Watcher::begin_walk() {
  former_folders_.merge(folders_);
  folders_.clear();
  incomplete_ = !events_;
}

void Watcher::watch(const std::string& folder) {
  const std::string path = join_path(root_, folder);
  const int id = inotify_add_watch(events_.get(), path.c_str(), k_watched_events);
  // The parent's watch tells when a folder that is gone or closed to us changes.
  if (id < 0 && (errno == ENOENT || errno == EACCES)) return;
  const bool usable = id >= 0 && is_local(path);
  const std::scoped_lock lock(mutex_);
  // A bind mount can show one folder under two paths, and they would share a watch.
  const bool fresh = id >= 0 && folders_.emplace(id, folder).second;
  incomplete_ |= !usable || !fresh;
}

void Watcher::end_walk() {
  // Watches that cannot replace the walk would only use up the quota that the user's other programs need.
  if (incomplete_) {
    former_folders_.merge(folders_);
    folders_.clear();
  }
  for (const auto& [id, folder] : former_folders_) {
    if (!folders_.contains(id)) inotify_rm_watch(events_.get(), id);
  }
  former_folders_.clear();
}

Watcher::Changes Watcher::drain() {
  Changes changes{.everything = incomplete_};
  alignas(inotify_event) std::array<char, 32768> buffer;
  // Bounded, so that a busy writer cannot hold the answer up.
  for (int reads = 0; reads < 256; ++reads) {
    const ssize_t length = read(events_.get(), buffer.data(), buffer.size());
    if (length <= 0) return changes;
    for (ssize_t at = 0; at < length;) {
      const auto* event = reinterpret_cast<const inotify_event*>(buffer.data() + at);
      at += static_cast<ssize_t>(sizeof *event + event->len);
      changes.everything |= (event->mask & IN_Q_OVERFLOW) != 0;
      const auto folder = folders_.find(event->wd);
      if (folder == folders_.end()) continue;
      const std::string_view name = event->len > 0 ? event->name : "";
      const bool is_folder = (event->mask & IN_ISDIR) != 0;
      const bool comes_or_goes = (event->mask & (IN_CREATE | IN_DELETE | IN_MOVE)) != 0;
      changes.everything |= (event->mask & k_structural_events) != 0 || affects_traversal(name, comes_or_goes);
      if (is_folder) changes.subfolders.insert(join_path(folder->second, name));
      changes.folders.insert(folder->second);
    }
  }
  return {.everything = true};
}

}  // namespace silica::workspace
