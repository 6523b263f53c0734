#pragma once

#include <initializer_list>

namespace silica::inline util {

/// From now on these signals do not end the process, but `wait_for_signal`. Call it once.
void catch_signals(std::initializer_list<int> numbers);

/// The next caught signal. For one thread only.
int wait_for_signal();

}  // namespace silica::inline util
