#include "util/threads.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <pthread.h>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

namespace silica::inline util {
namespace {

/// Linux often queues a new thread behind its busy parent, and moves it only after work of a few milliseconds is over.
void move_to_another_core(std::jthread& thread) {
  cpu_set_t allowed;
  const int own = sched_getcpu();
  if (own < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  cpu_set_t others = allowed;
  CPU_CLR(own, &others);
  pthread_setaffinity_np(thread.native_handle(), sizeof others, &others);
  pthread_setaffinity_np(thread.native_handle(), sizeof allowed, &allowed);
}

}  // namespace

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

Timeout::Timeout(std::chrono::milliseconds time)
    : timer_([source = source_, time](const std::stop_token& cancelled) mutable {
        sleep_unless_stopped(time, cancelled);
        source.request_stop();
      }) {}

void lower_thread_priority() {
  constexpr int k_nice = 10;
  setpriority(PRIO_PROCESS, gettid(), k_nice);
}

}  // namespace silica::inline util
