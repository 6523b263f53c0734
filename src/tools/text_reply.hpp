#pragma once

#include <string>

#include "tools/json_reply.hpp"

// Replies for people. A file's control characters are never passed on, since they could drive the terminal.
namespace silica::tools {

std::string to_text(const Reply& reply, bool color);
std::string error_to_text(const std::exception& error);

}  // namespace silica::tools
