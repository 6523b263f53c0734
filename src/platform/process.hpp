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
  std::vector<std::string> variables;  ///< `NAME=value`, set on top of our own.
  NativeHandle input = k_no_handle;    ///< Its stdin, which is empty if this is unset.
  std::chrono::seconds time_limit{120};
  uint64_t output_limit = uint64_t{1} << 30;
  uint64_t memory_limit = 0;  ///< Bytes of address space; 0 is no limit.
  std::stop_token stop;
};

struct CommandResult {
  enum class End { exited, signalled, timed_out, too_much_output, stopped };

  End end = End::exited;
  int code = 0;  ///< The exit code, or the signal.
  std::string output;
  std::string errors;  ///< The last part of its stderr.

  bool succeeded() const { return end == End::exited && code == 0; }
};

/// Throws SystemError only if no process can be made.
CommandResult run_command(const Command& command);

/// A path that starts this very program, even after its file has been replaced.
std::string own_executable();

int32_t process_id();
/// A process that cannot be asked counts as running.
bool is_running(int32_t process);

/// The system's words for the `code` of a process that was `signalled`.
std::string signal_name(int code);

/// Turns the signals of a closed pipe and of a file-size limit into errors of the write that met them.
void ignore_write_signals();

}  // namespace silica::inline platform
