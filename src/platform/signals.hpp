#pragma once

namespace silica::inline platform {

enum class Signals {
  interrupt,    ///< Only Ctrl-C.
  termination,  ///< Ctrl-C and every other termination request that can be caught.
};

/// From now on these signals wake `wait_for_signal` instead of ending the process. Call it once.
void catch_signals(Signals which);

/// Waits for the next caught signal, and returns false if it cannot. Only one thread may wait.
bool wait_for_signal();

}  // namespace silica::inline platform
