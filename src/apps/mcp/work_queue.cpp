#include "apps/mcp/work_queue.hpp"

#include <algorithm>

namespace silica::mcp {

void WorkQueue::add(Access access, std::function<void()> work) {
  constexpr size_t k_most_threads = 32;
  const std::scoped_lock lock(mutex_);
  tasks_.push_back({std::move(access), std::move(work)});
  try {
    if (threads_.size() < std::min(tasks_.size(), k_most_threads))
      threads_.emplace_back([this](const std::stop_token& stop) { run(stop); });
  } catch (const std::system_error&) {
    if (threads_.empty()) throw;
  }
  added_.notify_one();
}

void WorkQueue::drain(std::chrono::milliseconds timeout) {
  std::unique_lock lock(mutex_);
  for (size_t left = tasks_.size(); left > 0; left = tasks_.size()) {
    if (!finished_.wait_for(lock, timeout, [&] { return tasks_.size() < left; })) break;
  }
  // Slow reads may hold every thread, so this one does the writes that are left.
  const auto is_write = [](const Task& task) { return task.access.writes; };
  for (auto write = std::ranges::find_if(tasks_, is_write); write != tasks_.end();
       write = std::ranges::find_if(tasks_, is_write)) {
    write->is_taken ? finished_.wait(lock) : run_task(write, lock);
  }
}

WorkQueue::Clock::time_point WorkQueue::earliest_start(Place task) {
  using namespace std::chrono_literals;
  Clock::time_point start;
  for (auto earlier = tasks_.begin(); earlier != task; ++earlier) {
    const Access& access = earlier->access;
    if (access.writes && !access.file.empty() && access.file == task->access.file) return Clock::now() + 1h;
    if (access.writes || task->access.writes)
      start = std::max(start, earlier->moved_at + (access.writes ? 2000ms : 200ms));
  }
  return start;
}

void WorkQueue::run_task(Place task, std::unique_lock<std::mutex>& lock) {
  task->is_taken = true;
  for (auto start = earliest_start(task); start > Clock::now(); start = earliest_start(task))
    finished_.wait_until(lock, start);
  lock.unlock();
  task->work();
  lock.lock();
  for (auto later = task; task->access.writes && later != tasks_.end(); ++later) later->moved_at = Clock::now();
  tasks_.erase(task);
  finished_.notify_all();
}

void WorkQueue::run(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  const auto next = [&] { return std::ranges::find(tasks_, false, &Task::is_taken); };
  while (added_.wait(lock, stop, [&] { return next() != tasks_.end(); })) run_task(next(), lock);
}

}  // namespace silica::mcp
