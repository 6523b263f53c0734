#pragma once

#include <chrono>
#include <functional>
#include <thread>

#include "platform/scheduling.hpp"

namespace silica::inline util {

/// Runs `work` on `count` threads, the caller's among them. Rethrows the first exception once all have ended.
void run_on_threads(size_t count, const std::function<void()>& work);

/// Calls `work` with each number below `count`, on up to `threads` threads.
void for_each_index(size_t count, size_t threads, const std::function<void(size_t)>& work);

/// Returns false if a stop cut the sleep short.
bool sleep_unless_stopped(std::chrono::milliseconds time, const std::stop_token& stop);

/// A stop token that fires by itself after a time, or with `outer`.
class Timeout {
 public:
  explicit Timeout(std::chrono::milliseconds time, const std::stop_token& outer = {});
  std::stop_token token() const { return source_.get_token(); }

 private:
  std::stop_source source_;
  std::stop_callback<std::function<void()>> pass_on_;
  std::jthread timer_;
};

}  // namespace silica::inline util
