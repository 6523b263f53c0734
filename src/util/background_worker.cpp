#include "util/background_worker.hpp"

namespace silica::inline util {

BackgroundWorker::BackgroundWorker(Pass pass, std::chrono::milliseconds delay)
    : pass_(std::move(pass)), delay_(delay), thread_([this](const std::stop_token& stop) { run(stop); }) {}

void BackgroundWorker::request() {
  const std::scoped_lock lock(mutex_);
  ++requested_;
  changed_.notify_all();
}

void BackgroundWorker::request_and_wait(Clock::time_point deadline) {
  std::unique_lock lock(mutex_);
  const uint64_t own = ++requested_;
  is_awaited_ = true;
  changed_.notify_all();
  changed_.wait_until(lock, deadline, [&] { return served_ >= own; });
}

bool BackgroundWorker::is_idle() {
  const std::scoped_lock lock(mutex_);
  return served_ == requested_;
}

void BackgroundWorker::run(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return requested_ > served_; })) {
    changed_.wait_for(lock, stop, delay_, [&] { return is_awaited_; });
    if (stop.stop_requested()) return;
    const uint64_t serving = requested_;
    is_awaited_ = false;
    lock.unlock();
    const std::chrono::milliseconds rest = pass_(stop);
    lock.lock();
    served_ = serving;
    changed_.notify_all();
    changed_.wait_for(lock, stop, rest, [] { return false; });
  }
}

}  // namespace silica::inline util
