#pragma once

#include <string>

namespace silica::repl {

/// Runs a chat about the root on stdin and stdout, then exits the process. Throws if no model is chosen.
[[noreturn]] void run(const std::string& root);

}  // namespace silica::repl
