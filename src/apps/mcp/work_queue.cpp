#include "apps/mcp/work_queue.hpp"

#include <algorithm>

namespace silica::mcp {

void WorkQueue::add(Kind kind, std::function<void()> work) {
  constexpr size_t k_most_threads = 32;
  const std::scoped_lock lock(mutex_);
  tasks_.push_back({kind, std::move(work)});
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
  const auto is_write = [](const Task& task) { return task.kind == Kind::writes; };
  for (auto write = std::ranges::find_if(tasks_, is_write); write != tasks_.end();
       write = std::ranges::find_if(tasks_, is_write)) {
    write->is_taken ? finished_.wait(lock) : run_task(write, lock);
  }
}

void WorkQueue::run_task(std::list<Task>::iterator task, std::unique_lock<std::mutex>& lock) {
  using namespace std::chrono_literals;
  task->is_taken = true;
  const auto follows_none = [&](Kind kind) {
    return [this, task, kind] { return std::ranges::find(tasks_.begin(), task, kind, &Task::kind) == task; };
  };
  if (task->kind == Kind::writes) {
    finished_.wait(lock, follows_none(Kind::writes));
    finished_.wait_for(lock, 200ms, follows_none(Kind::reads));
  } else {
    finished_.wait_for(lock, 2s, follows_none(Kind::writes));
  }
  lock.unlock();
  task->work();
  lock.lock();
  tasks_.erase(task);
  finished_.notify_all();
}

void WorkQueue::run(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  const auto next = [&] { return std::ranges::find(tasks_, false, &Task::is_taken); };
  while (added_.wait(lock, stop, [&] { return next() != tasks_.end(); })) run_task(next(), lock);
}

}  // namespace silica::mcp
