#pragma once

#include <functional>
#include <optional>

namespace silica::inline platform {

/// Returns a function that restores the terminal's current mode. The function is empty if there is no terminal.
std::function<void()> save_terminal_mode();

/// Returns the width of the terminal on stdout, or nothing if there is none.
std::optional<size_t> terminal_columns();

/// Runs `work` with a UTF-8 locale on this thread only. The process's locale must not change, since parsers rely on it.
void with_utf8_locale(const std::function<void()>& work);

}  // namespace silica::inline platform
