#pragma once

#include <string_view>

namespace silica::inline util {

/// One line on stderr. Stdout belongs to replies.
void log_warning(std::string_view message) noexcept;

}  // namespace silica::inline util
