#pragma once

#include <optional>

#include "apps/cli/commands.hpp"

namespace silica::cli {

constexpr int k_exit_error = 1;
constexpr int k_exit_usage = 2;

/// Gives an exit code if it has printed help, the version or a usage error instead. `command` is set even then, if
/// one was named.
std::optional<int> parse_arguments(int argc, char** argv, Invocation& invocation);

}  // namespace silica::cli
