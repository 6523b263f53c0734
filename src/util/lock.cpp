#include "util/lock.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <thread>

#include "util/error.hpp"
#include "util/path.hpp"
#include "util/storage.hpp"

namespace silica::inline util {

std::optional<FolderLock> FolderLock::acquire(const std::string& folder, std::chrono::milliseconds timeout,
                                              const std::stop_token& stop) {
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  // The folder itself is locked, since a lock file could be deleted under its holder.
  Descriptor locked = open_folder(folder);
  bool fell_back = false;
  for (auto pause = 1ms; flock(locked.get(), LOCK_EX | LOCK_NB) != 0; pause = std::min(2 * pause, 50ms)) {
    if (errno == EBADF && !std::exchange(fell_back, true)) {
      // NFS locks only what is open for writing.
      locked = Descriptor(open(join_path(folder, ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, k_private_file));
      continue;
    }
    if (errno != EWOULDBLOCK && errno != EINTR) throw SystemError("lock", folder);
    if (stop.stop_requested() || std::chrono::steady_clock::now() >= deadline) return std::nullopt;
    std::this_thread::sleep_for(pause);
  }
  return FolderLock(std::move(locked));
}

}  // namespace silica::inline util
