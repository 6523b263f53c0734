#pragma once

#include <functional>

namespace silica::inline platform {

/// Returns a function that puts the terminal back into its present mode; an empty one if there is no terminal.
std::function<void()> save_terminal_mode();

/// Runs `work` with a UTF-8 locale on this thread alone. The process's own locale must stay, since parsers depend on
/// it.
void with_utf8_locale(const std::function<void()>& work);

}  // namespace silica::inline platform
