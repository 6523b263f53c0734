#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace silica::inline util {

/// A program to run. No shell is involved, and the child dies with its parent.
struct Command {
  std::vector<std::string> arguments;  ///< The first is the program's path.
  std::vector<std::string> variables;  ///< `NAME=value`, set on top of our own.
  int input = -1;                      ///< A descriptor for its stdin; none gives it an empty one.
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

/// This very program, even after its file has been replaced.
constexpr const char* k_own_executable = "/proc/self/exe";

/// Turns the signals of a closed pipe and of a file-size limit into errors of the write that met them.
void ignore_write_signals();

bool is_terminal(int descriptor);
std::optional<std::string> environment_variable(const char* name);
/// Tells the libraries and programs that we load or start to send no usage data. They read that from the environment,
/// which is safe to change only before there are threads, so `main` calls this first; a later call then changes
/// nothing.
void opt_out_of_telemetry();
/// `$HOME`, else the account's.
std::string home_folder();
/// `/` if there is no such account.
std::string home_folder_of(const std::string& user);

}  // namespace silica::inline util
