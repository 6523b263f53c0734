#pragma once

#include <string>

namespace silica::obsidian {

/// Serves the Obsidian plugin until a signal arrives, then exits the process. Throws if it cannot start.
[[noreturn]] void serve(const std::string& root);

}  // namespace silica::obsidian
