#pragma once

#include <string>
#include <string_view>

namespace silica::inline util {

/// Puts valid UTF-8 in double quotes, escaped so that JSON, YAML and TOML all read it back.
std::string double_quoted(std::string_view text);

/// Returns the text unquoted if every YAML version would read it as this string, and otherwise quoted.
std::string yaml_string(std::string_view text);

/// Quotes the text as one POSIX shell word, for commands that we print.
std::string shell_quoted(std::string_view text);

/// Replaces terminal control characters with U+FFFD. Tabs and newlines are kept.
std::string without_controls(std::string_view text);

}  // namespace silica::inline util
