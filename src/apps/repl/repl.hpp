#pragma once

#include <string>

namespace silica::repl {

/// Chats about the root on stdin and stdout, and then ends the process. Throws if no model is chosen.
[[noreturn]] void run(const std::string& root);

}  // namespace silica::repl
