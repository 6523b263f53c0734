#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace silica::mcp {

/// Runs tasks in order on one thread, so that the input is still read while a tool works.
class WorkQueue {
 public:
  WorkQueue();

  /// A task must not throw.
  void add(std::function<void()> task);
  /// Waits until all tasks are done, or none has finished for `timeout`. Says whether all are done.
  bool drain(std::chrono::milliseconds timeout);

 private:
  void run(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<std::function<void()>> tasks_;  ///< The first task is the one that is running.
  std::jthread thread_;
};

}  // namespace silica::mcp
