#pragma once

#include <chrono>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

namespace silica::convert {

/// An outside program that is installed.
struct Program {
  std::string path;

  /// Its stdout. Throws `bad_argument`, with the end of its stderr, if it fails or runs out of time.
  std::string run(const std::vector<std::string>& arguments, std::chrono::seconds time_limit,
                  const std::vector<std::string>& variables = {}) const;
};

/// By path, or in the absolute folders of `PATH`. A relative one could be inside a root, and so is not searched.
std::optional<Program> find_program(const std::string& name);

/// The first that is found; else `bad_argument`, which says to install `package`.
Program require_program(std::initializer_list<std::string> names, std::string_view package);

}  // namespace silica::convert
