#pragma once

#include <chrono>
#include <thread>

namespace silica::inline platform {

/// The number of cores that this process may use.
unsigned core_count();

/// Asks the system to start a new thread on another core than the caller's. A system may ignore it.
void move_to_another_core(std::jthread& thread);

/// Returns how long the calling thread has run, without the time that it waited.
std::chrono::nanoseconds thread_cpu_time();

/// Lowers the calling thread's priority. Threads that it starts inherit the lower priority.
void lower_thread_priority();

}  // namespace silica::inline platform
