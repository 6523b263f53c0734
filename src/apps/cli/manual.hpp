#pragma once

#include <span>

#include "apps/cli/commands.hpp"

namespace silica::cli {

/// Returns the text of docs/commands.md.
std::string markdown_manual(std::span<const CommandForm> forms, std::span<const tools::Parameter> common);
std::string man_page(std::span<const CommandForm> forms, std::span<const tools::Parameter> common);

}  // namespace silica::cli
