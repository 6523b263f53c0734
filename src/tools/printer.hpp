#pragma once

#include <string>
#include <string_view>

#include "silica/source_line.hpp"

namespace silica::tools {

struct TextStyle {
  bool color = false;
  bool over_mcp = false;  ///< A hint then names a tool's argument, and not the shell's flag.
};

enum class Ink : uint8_t { plain, path, title, match, number, faint, warning };

/// Builds a text reply. A file's control characters are never passed on, since they could drive the terminal.
class Printer {
 public:
  explicit Printer(TextStyle style) : style_(style) {}

  void put(std::string_view text, Ink ink = Ink::plain);
  void line(std::string_view text = {}, Ink ink = Ink::plain);
  /// Ends the line with the source's text from byte `from` on, and marks its matches.
  void source_text(const SourceLine& source, size_t from = 0);
  /// Prints `12:text`, as `grep -n` does.
  void numbered(const SourceLine& source);

  /// Returns `--start 5` for the shell, and `start=5` over MCP.
  std::string argument(std::string_view name, std::string_view value = {}) const;
  /// Returns the name by which the reader calls this command.
  std::string command(std::string_view name) const;

  size_t size() const { return out_.size(); }
  std::string take() { return std::move(out_); }

 private:
  TextStyle style_;
  std::string out_;
};

}  // namespace silica::tools
