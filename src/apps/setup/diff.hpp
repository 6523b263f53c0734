#pragma once

#include <string>
#include <string_view>

namespace silica::setup {

/// Returns the hunks of a unified diff. Context lines are omitted, since they may hold other programs' API keys.
std::string diff_lines(std::string_view before, std::string_view after);

/// Replaces each value whose name suggests a key or a password with `***`.
std::string without_secrets(std::string text);

}  // namespace silica::setup
