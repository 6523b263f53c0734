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

  /// Nothing at the end of the input.
  std::optional<std::string> read(const std::string& prompt);
  /// For another thread that ends the process during `read`.
  void restore_terminal() const;

 private:
  std::optional<std::string> read_edited(const std::string& prompt);

  std::string history_path_;
  std::function<void()> restore_;  ///< It is empty without a terminal.
  std::optional<DynamicLibrary> libedit_;
};

}  // namespace silica::repl
