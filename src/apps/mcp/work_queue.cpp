#include "apps/mcp/work_queue.hpp"

namespace silica::mcp {

WorkQueue::WorkQueue() : thread_([this](const std::stop_token& stop) { run(stop); }) {}

void WorkQueue::add(std::function<void()> task) {
  const std::scoped_lock lock(mutex_);
  tasks_.push_back(std::move(task));
  changed_.notify_all();
}

bool WorkQueue::drain(std::chrono::milliseconds timeout) {
  std::unique_lock lock(mutex_);
  for (size_t left = tasks_.size(); left > 0; left = tasks_.size()) {
    if (!changed_.wait_for(lock, timeout, [&] { return tasks_.size() < left; })) return false;
  }
  return true;
}

void WorkQueue::run(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return !tasks_.empty(); })) {
    const std::function<void()> task = std::move(tasks_.front());
    lock.unlock();
    task();
    lock.lock();
    tasks_.pop_front();
    changed_.notify_all();
  }
}

}  // namespace silica::mcp
