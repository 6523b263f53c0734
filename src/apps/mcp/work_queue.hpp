#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <thread>
#include <vector>

namespace silica::mcp {

/// Runs tasks side by side, so that a slow one delays no other. Writes keep their order. A read and a write keep theirs
/// too, unless the earlier one is slow.
class WorkQueue {
 public:
  enum class Kind : uint8_t { reads, writes };

  /// A task must not throw.
  void add(Kind kind, std::function<void()> work);
  /// Waits for every write, and for the reads until none has finished for `timeout`.
  void drain(std::chrono::milliseconds timeout);

 private:
  struct Task {
    Kind kind;
    std::function<void()> work;
    bool is_taken = false;
  };

  void run(const std::stop_token& stop);
  void run_task(std::list<Task>::iterator task, std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable_any added_;
  std::condition_variable finished_;
  std::list<Task> tasks_;  ///< A task stays here until it has finished.
  std::vector<std::jthread> threads_;
};

}  // namespace silica::mcp
