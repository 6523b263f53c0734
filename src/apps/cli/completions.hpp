#pragma once

#include <span>

#include "apps/cli/commands.hpp"

namespace silica::cli {

/// A script for bash, zsh or fish. It offers commands, flags and choices, and otherwise files.
std::string completions(std::string_view shell, std::vector<CommandForm> forms,
                        std::span<const tools::Parameter> common);

}  // namespace silica::cli
