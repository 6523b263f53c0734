#pragma once

#include <string>

namespace silica::repl {

/// Runs a prompt on stdin and stdout, then exits the process. Only its chat needs a model.
[[noreturn]] void run(const std::string& root, bool has_color);

}  // namespace silica::repl
