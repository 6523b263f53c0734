#pragma once

#include <string>
#include <string_view>

namespace silica::inline util {

/// Valid UTF-8 in double quotes, escaped so that JSON, YAML and TOML all read it back.
std::string double_quoted(std::string_view text);

/// Bare where every version of YAML would take it for this very string, and else quoted.
std::string yaml_string(std::string_view text);

/// One word for a POSIX shell, for commands that we print.
std::string shell_quoted(std::string_view text);

/// With U+FFFD for each character that could steer a terminal. Tabs and newlines stay.
std::string without_controls(std::string_view text);

}  // namespace silica::inline util
