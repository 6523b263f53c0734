#pragma once

#include <string>
#include <variant>

#include "tools/table.hpp"

namespace silica::cli {

constexpr int k_exit_error = 1;
constexpr int k_exit_usage = 2;

struct Invocation {
  std::string command;
  Call call;  ///< Empty unless the command is a tool.
  std::string vault;
  std::string format = "json";
  std::string color = "auto";
  std::string retrieval = "lexical";
  bool extended = false;
};

/// The exit code instead, once it has printed help, the version or a usage error.
std::variant<Invocation, int> parse_arguments(int argc, char** argv);

}  // namespace silica::cli
