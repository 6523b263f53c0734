#pragma once

#include <string>

#include "tools/json_reply.hpp"
#include "tools/printer.hpp"

// Replies for an agent or a person. They have what a reader acts on, once, and a status only if it is not the normal
// one.
namespace silica::tools {

std::string to_text(const Reply& reply, TextStyle style, const std::vector<std::string>& ignored_arguments = {});
std::string error_to_text(const std::exception& error, TextStyle style);

}  // namespace silica::tools
