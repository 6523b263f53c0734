#include "index/writer_lock.hpp"

#include "util/error.hpp"
#include "util/log.hpp"
#include "util/storage.hpp"
#include "util/threads.hpp"

namespace silica::index {
namespace {

using namespace std::chrono_literals;

std::string heartbeat_path(const std::string& folder) {
  return folder + ".alive";
}

void renew_heartbeat(const std::string& path) try {
  write_file(disk_storage(), path, "", AtomicFile::Commit::cache);
} catch (const SystemError& error) {
  log_debug(error.what());
}

}  // namespace

WriterLock::WriterLock(FolderLock lock, const std::string& folder) : lock_(std::move(lock)) {
  const auto beat = [path = heartbeat_path(folder)](const std::stop_token& stop) {
    if (exists(path)) discard(disk_storage(), path);
    while (sleep_unless_stopped(500ms, stop)) renew_heartbeat(path);
    if (exists(path)) discard(disk_storage(), path);
  };
  try {
    heartbeat_ = std::jthread(beat);
  } catch (const std::system_error& error) {
    log_debug(error.what());  // Others then do their own indexing sooner, and nothing is harmed.
  }
}

std::optional<WriterLock> WriterLock::acquire(const std::string& folder, std::chrono::milliseconds timeout,
                                              const std::stop_token& stop) {
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  for (auto wait = 0ms;; wait = 100ms) {
    if (auto lock = FolderLock::acquire(folder, wait, stop)) return WriterLock(*std::move(lock), folder);
    // A holder may have been suspended before its first beat, so whoever finds it there starts the clock.
    if (!exists(heartbeat_path(folder))) renew_heartbeat(heartbeat_path(folder));
    if (stop.stop_requested() || std::chrono::steady_clock::now() >= deadline || has_stalled(folder))
      return std::nullopt;
  }
}

bool WriterLock::has_stalled(const std::string& folder) {
  constexpr int64_t k_silence = 5 * k_second / 2;
  const auto info = file_info(heartbeat_path(folder));
  return info && wall_clock_ns() - info->file_stat.modified > k_silence;
}

}  // namespace silica::index
