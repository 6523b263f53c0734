#include "platform/folder_events.hpp"

#include <linux/magic.h>
#include <sys/inotify.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "platform/handle.hpp"

namespace silica::inline platform {

namespace {

constexpr uint32_t k_watched_events = IN_CREATE | IN_DELETE | IN_MODIFY | IN_ATTRIB | IN_CLOSE_WRITE | IN_MOVE |
                                      IN_DELETE_SELF | IN_MOVE_SELF | IN_ONLYDIR | IN_DONT_FOLLOW | IN_EXCL_UNLINK;
constexpr uint32_t k_structural_events = IN_DELETE_SELF | IN_MOVE_SELF | IN_UNMOUNT | IN_IGNORED;

/// Whether the file system is local. Network and host-shared ones send no events for writes by other machines.
bool is_local(const std::string& path) {
  constexpr uint32_t k_zfs = 0x2FC12FC1;
  constexpr uint32_t k_bcachefs = 0xCA451A4E;
  constexpr std::array<uint32_t, 11> k_local{
      EXT4_SUPER_MAGIC,  XFS_SUPER_MAGIC,       BTRFS_SUPER_MAGIC, F2FS_SUPER_MAGIC,     TMPFS_MAGIC,
      MSDOS_SUPER_MAGIC, OVERLAYFS_SUPER_MAGIC, SQUASHFS_MAGIC,    ECRYPTFS_SUPER_MAGIC, k_zfs,
      k_bcachefs};
  struct statfs system{};
  return statfs(path.c_str(), &system) == 0 && std::ranges::count(k_local, static_cast<uint32_t>(system.f_type)) > 0;
}

class Inotify final : public FolderEvents {
 public:
  explicit Inotify(Handle queue) : queue_(std::move(queue)) {}

  Watch add(const std::string& folder) override {
    const int id = inotify_add_watch(queue_.get(), folder.c_str(), k_watched_events);
    // A missing or inaccessible folder is covered by its parent's watch.
    if (id < 0) return {.is_reliable = errno == ENOENT || errno == EACCES};
    return {id, is_local(folder)};
  }

  void remove(int watch) override { inotify_rm_watch(queue_.get(), watch); }

  std::optional<std::vector<Event>> take() override {
    std::vector<Event> events;
    bool has_overflowed = false;
    alignas(inotify_event) std::array<char, 32768> buffer;
    // Bound the reads, so that a busy writer cannot keep this loop running.
    for (int reads = 0; reads < 256; ++reads) {
      const ssize_t length = read(queue_.get(), buffer.data(), buffer.size());
      if (length <= 0) return has_overflowed ? std::nullopt : std::optional(std::move(events));
      for (ssize_t at = 0; at < length;) {
        const auto* event = reinterpret_cast<const inotify_event*>(buffer.data() + at);
        at += static_cast<ssize_t>(sizeof *event + event->len);
        const auto has = [&](uint32_t bits) { return (event->mask & bits) != 0; };
        has_overflowed |= has(IN_Q_OVERFLOW);
        events.push_back({event->wd, event->len > 0 ? event->name : "", has(IN_ISDIR),
                          has(IN_CREATE | IN_DELETE | IN_MOVE), has(k_structural_events)});
      }
    }
    return std::nullopt;
  }

 private:
  Handle queue_;
};

}  // namespace

std::unique_ptr<FolderEvents> open_folder_events() {
  Handle queue(inotify_init1(IN_NONBLOCK | IN_CLOEXEC));
  return queue ? std::make_unique<Inotify>(std::move(queue)) : nullptr;
}

}  // namespace silica::inline platform
