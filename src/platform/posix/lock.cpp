#include "platform/lock.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <thread>

#include "platform/path.hpp"
#include "platform/posix/descriptors.hpp"
#include "platform/storage.hpp"

namespace silica::inline platform {

std::optional<FolderLock> FolderLock::acquire(const std::string& folder, std::chrono::milliseconds timeout,
                                              const std::stop_token& stop) {
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  // The folder itself is locked, since a lock file could be deleted under its holder.
  Handle locked(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!locked) throw last_failure("open", folder);
  bool fell_back = false;
  for (auto pause = 1ms; flock(locked.get(), LOCK_EX | LOCK_NB) != 0; pause = std::min(2 * pause, 50ms)) {
    if (errno == EBADF && !std::exchange(fell_back, true)) {
      // NFS can lock only a file that is open for writing.
      locked = Handle(open(join_path(folder, ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, k_private_file));
      continue;
    }
    if (errno != EWOULDBLOCK && errno != EINTR) throw last_failure("lock", folder);
    if (stop.stop_requested() || std::chrono::steady_clock::now() >= deadline) return std::nullopt;
    std::this_thread::sleep_for(pause);
  }
  return FolderLock(std::move(locked));
}

}  // namespace silica::inline platform
