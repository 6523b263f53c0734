#pragma once

#include <optional>

#include "apps/setup/registration.hpp"

namespace silica::setup {

constexpr std::string_view k_recipe_names = "shell python generic";

/// Returns text to run or paste, for an agent that is not in the table of clients. `server` starts the MCP server.
std::string recipe(std::string_view name, const CommandLine& server);

}  // namespace silica::setup
