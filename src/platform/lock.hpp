#pragma once

#include <chrono>
#include <optional>
#include <stop_token>
#include <string>

#include "platform/file.hpp"

namespace silica::inline platform {

/// An exclusive lock on a folder, among threads and processes alike. The kernel releases it when its holder dies.
class FolderLock {
 public:
  static constexpr std::chrono::hours k_forever{24 * 365};

  /// Returns nothing if the lock is still held after `timeout`, or if a stop is requested.
  static std::optional<FolderLock> acquire(const std::string& folder, std::chrono::milliseconds timeout,
                                           const std::stop_token& stop = {});

 private:
  explicit FolderLock(Handle folder) : folder_(std::move(folder)) {}

  Handle folder_;
};

}  // namespace silica::inline platform
