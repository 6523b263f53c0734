#pragma once

#include <termios.h>

#include <optional>
#include <string>

#include "util/shared_library.hpp"

namespace silica::repl {

/// Reads lines from stdin. On a terminal, and if libedit is installed, they can be edited and recalled.
class LineEditor {
 public:
  explicit LineEditor(std::string history_path);

  /// Nothing at the end of the input.
  std::optional<std::string> read(const std::string& prompt);
  /// For another thread that ends the process during `read`.
  void restore_terminal() const;

 private:
  std::optional<std::string> read_edited(const std::string& prompt);

  std::string history_path_;
  std::optional<termios> terminal_;
  std::optional<SharedLibrary> libedit_;
};

}  // namespace silica::repl
