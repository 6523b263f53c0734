#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "platform/environment.hpp"
#include "platform/handle.hpp"

namespace silica::inline platform {

/// A program to run. No shell is involved, and the child dies with its parent.
struct Command {
  std::vector<std::string> arguments;  ///< The first is the program's path.
  std::vector<std::string> variables;  ///< `NAME=value` entries that are added to our own environment.
  NativeHandle input = k_no_handle;    ///< The child's stdin, which is empty if this is unset.
  std::chrono::seconds time_limit{120};
  uint64_t output_limit = uint64_t{1} << 30;
  uint64_t memory_limit = 0;  ///< Bytes of address space; 0 is no limit.
  std::stop_token stop;
  std::chrono::seconds cpu_limit{
      0};  ///< Unlike `time_limit`, it does not depend on how busy the machine is; 0 is none.
};

struct CommandResult {
  enum class End {
    exited,
    signalled,  ///< by a fault of its own
    killed,     ///< by another program, or by the system when memory is short
    timed_out,
    too_much_cpu,
    too_much_memory,
    too_much_output,
    stopped,
  };

  End end = End::exited;
  int code = 0;  ///< The exit code, or the signal.
  std::string output;
  std::string errors;  ///< The last part of the child's stderr.

  bool succeeded() const { return end == End::exited && code == 0; }
};

/// Runs the command to its end. Throws SystemError only if the process cannot be created.
CommandResult run_command(const Command& command);

/// Starts a program that outlives this one and shares no stream with it. Throws SystemError.
void start_detached(const std::vector<std::string>& arguments);

/// Returns a path that runs this same executable, even after its file has been replaced.
std::string own_executable();

int32_t process_id();
/// A process that we have no permission to signal counts as running.
bool is_running(int32_t process);

/// Returns the system's description of the signal in a `signalled` result's `code`.
std::string signal_name(int code);

/// Ignores SIGPIPE and SIGXFSZ, so that the write fails with an error instead of killing the process.
void ignore_write_signals();

}  // namespace silica::inline platform
