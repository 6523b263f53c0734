#include "base/threads.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace silica {

unsigned core_count() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
  return std::max(1U, std::thread::hardware_concurrency());
}

void run_on_threads(size_t count, const std::function<void()>& work) {
  std::mutex mutex;
  std::exception_ptr failure;
  const auto guarded = [&] {
    try {
      work();
    } catch (...) {
      const std::scoped_lock lock(mutex);
      if (!failure) failure = std::current_exception();
    }
  };
  std::vector<std::jthread> threads;
  while (threads.size() + 1 < count) {
    try {
      threads.emplace_back(guarded);
    } catch (const std::system_error&) {
      break;  // Under a process limit, fewer threads do the same work.
    }
  }
  guarded();
  threads.clear();
  if (failure) std::rethrow_exception(failure);
}

void for_each_index(size_t count, size_t threads, const std::function<void(size_t)>& work) {
  std::atomic<size_t> next = 0;
  run_on_threads(std::min(threads, count), [&] {
    for (size_t i = next++; i < count; i = next++) work(i);
  });
}

bool sleep_unless_stopped(std::chrono::milliseconds time, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
  return !stop.stop_requested();
}

Timeout::Timeout(std::chrono::milliseconds time)
    : timer_([source = source_, time](const std::stop_token& cancelled) mutable {
        sleep_unless_stopped(time, cancelled);
        source.request_stop();
      }) {}

void lower_thread_priority() {
  constexpr int k_nice = 10;
  setpriority(PRIO_PROCESS, gettid(), k_nice);
}

}  // namespace silica
