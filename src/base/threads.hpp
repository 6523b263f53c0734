#pragma once

#include <functional>

namespace silica {

/// The cores that this process may use.
unsigned core_count();

/// Runs `work` on `count` threads, the caller's among them. Rethrows the first exception once all have ended.
void run_on_threads(size_t count, const std::function<void()>& work);

/// Lets other threads go first. Threads that this one starts inherit it.
void lower_thread_priority();

}  // namespace silica
