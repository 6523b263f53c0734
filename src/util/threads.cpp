#include "util/threads.hpp"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace silica::inline util {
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
  // No thread may end before it is moved, or the calls would change this thread's cores in its place.
  std::mutex starting;
  std::unique_lock started(starting);
  std::vector<std::jthread> threads;
  while (threads.size() + 1 < count) {
    try {
      move_to_another_core(threads.emplace_back([&] {
        guarded();
        const std::scoped_lock wait(starting);
      }));
    } catch (const std::exception&) {
      break;  // Under a limit on processes or memory, fewer threads do the same work.
    }
  }
  started.unlock();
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

Timeout::Timeout(std::chrono::milliseconds time, const std::stop_token& outer)
    : pass_on_(outer, [this] { source_.request_stop(); }),
      timer_([source = source_, time](const std::stop_token& cancelled) mutable {
        sleep_unless_stopped(time, cancelled);
        source.request_stop();
      }) {}

}  // namespace silica::inline util
