#pragma once

#include <thread>

namespace silica::inline platform {

/// The number of cores that this process may use.
unsigned core_count();

/// Asks the system to start a new thread on another core than the caller's. A system may ignore it.
void move_to_another_core(std::jthread& thread);

/// Lets other threads go first. Threads that this one starts inherit it.
void lower_thread_priority();

}  // namespace silica::inline platform
