#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

namespace silica::inline util {

/// A thread that runs one job again whenever it is asked to. Requests that come during a pass are all served by the
/// next.
class BackgroundWorker {
 public:
  using Clock = std::chrono::steady_clock;
  /// A pass must not throw. It returns how long the worker should rest before the next one.
  using Pass = std::function<std::chrono::milliseconds(const std::stop_token&)>;

  /// The first pass starts at once. A later one that nobody waits for starts only after `delay`, to gather more
  /// requests.
  explicit BackgroundWorker(Pass pass, std::chrono::milliseconds delay = {});

  void request();
  /// Returns when a pass that began after this call has ended, or at the deadline.
  void request_and_wait(Clock::time_point deadline);
  bool is_idle();
  /// Ends the thread. Later requests do nothing.
  void stop() { thread_ = {}; }

 private:
  void run(const std::stop_token& stop);

  Pass pass_;
  std::chrono::milliseconds delay_;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  uint64_t requested_ = 1;
  uint64_t served_ = 0;
  bool is_awaited_ = true;
  std::jthread thread_;  ///< It comes last, so that it ends before what it uses.
};

}  // namespace silica::inline util
