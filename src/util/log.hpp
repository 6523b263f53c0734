#pragma once

#include <string_view>

// Each message is one line on stderr, since stdout belongs to replies.
namespace silica::inline util {

void log_warning(std::string_view message) noexcept;
/// The line is shown only after `log_verbosely`.
void log_debug(std::string_view message) noexcept;
/// From now on debug lines are shown too, and each line has the time.
void log_verbosely();

}  // namespace silica::inline util
