#pragma once

#include <functional>
#include <optional>
#include <string>

#include "platform/dynamic_library.hpp"

namespace silica::repl {

/// Reads lines from stdin. On a terminal, and if libedit is installed, they can be edited and recalled.
class LineEditor {
 public:
  explicit LineEditor(std::string history_path);

  /// Returns the next line, or nothing at the end of the input.
  std::optional<std::string> read(const std::string& prompt);
  /// Restores the terminal mode. Another thread calls this before it exits the process during `read`.
  void restore_terminal() const;

 private:
  std::optional<std::string> read_edited(const std::string& prompt);

  std::string history_path_;
  std::function<void()> restore_;  ///< Restores the terminal mode. Empty if there is no terminal.
  std::optional<DynamicLibrary> libedit_;
};

}  // namespace silica::repl
