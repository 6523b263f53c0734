#pragma once

#include <string>

namespace silica::obsidian {

/// Serves the Obsidian plugin until a signal comes, and then ends the process. Throws if it cannot start.
[[noreturn]] void serve(const std::string& root);

}  // namespace silica::obsidian
