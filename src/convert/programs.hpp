#pragma once

#include <chrono>
#include <initializer_list>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace silica::convert {

/// An installed external program.
struct Program {
  std::string path;
  std::stop_token stop;  ///< A stop kills the program, and `run` then throws Stopped.

  /// Runs the program and returns its stdout. Throws `bad_argument`, quoting the end of stderr, if it fails or times
  /// out.
  std::string run(const std::vector<std::string>& arguments, std::chrono::seconds time_limit,
                  const std::vector<std::string>& variables = {}) const;
};

/// Finds a program by its path or on `PATH`. Relative `PATH` entries are skipped, since they could point inside a root.
std::optional<Program> find_program(const std::string& name);

/// Returns the first of `names` that is installed. If none is, throws MissingDependency asking to install `package`.
Program require_program(std::initializer_list<std::string> names, std::string_view package,
                        const std::stop_token& stop);

}  // namespace silica::convert
