#pragma once

#include <optional>
#include <string>
#include <thread>

#include "platform/lock.hpp"

namespace silica::index {

/// The right to write an index. Its holder renews a file twice a second, so that others can tell it from a process that
/// is suspended, and need not wait for one.
class WriterLock {
 public:
  /// Returns nothing after `timeout`, on a stop, or as soon as the holder has stalled.
  static std::optional<WriterLock> acquire(const std::string& folder, std::chrono::milliseconds timeout,
                                           const std::stop_token& stop);
  /// Returns whether the lock has been held for some seconds with no sign of life. Call it after `acquire` has failed.
  static bool has_stalled(const std::string& folder);

 private:
  WriterLock(FolderLock lock, const std::string& folder);

  FolderLock lock_;
  std::jthread heartbeat_;
};

}  // namespace silica::index
