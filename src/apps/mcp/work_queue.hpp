#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

namespace silica::mcp {

/// Runs tasks side by side, so that a slow one delays no other. A write keeps its place among the other tasks, unless
/// the earlier of two is slow. Nothing overtakes a write to the same file.
class WorkQueue {
 public:
  struct Access {
    bool writes = false;
    std::string file = {};  ///< It is empty if the task names none.
  };

  /// A task must not throw.
  void add(Access access, std::function<void()> work);
  /// Waits for every write, and for the reads until none has finished for `timeout`.
  void drain(std::chrono::milliseconds timeout);

 private:
  using Clock = std::chrono::steady_clock;
  struct Task {
    Access access;
    std::function<void()> work;
    Clock::time_point moved_at = Clock::now();  ///< When it came, or a write before it ended.
    bool is_taken = false;
  };
  using Place = std::list<Task>::iterator;

  void run(const std::stop_token& stop);
  Clock::time_point earliest_start(Place task);
  void run_task(Place task, std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable_any added_;
  std::condition_variable finished_;
  std::list<Task> tasks_;  ///< A task stays here until it has finished.
  std::vector<std::jthread> threads_;
};

}  // namespace silica::mcp
