// Waiting without guessing how long things take.
#pragma once

#include <chrono>
#include <thread>

namespace silica::test {

/// How long any one step may take before it counts as a hang. Far above need, for sanitizers on a busy machine.
inline constexpr std::chrono::seconds hang_guard{120};

/// Polls until the condition holds; false if it never does.
template <class Condition>
bool eventually(const Condition& condition, std::chrono::microseconds interval = std::chrono::milliseconds(10)) {
  const auto deadline = std::chrono::steady_clock::now() + hang_guard;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(interval);
  }
  return true;
}

}  // namespace silica::test
