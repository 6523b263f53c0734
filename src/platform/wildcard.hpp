#pragma once

#include <string>

namespace silica::inline platform {

/// Matches one name against a shell's pattern of `*`, `?`, `[…]` and `\`.
bool matches_wildcard(const std::string& pattern, const std::string& name, bool ignore_case);

}  // namespace silica::inline platform
