#pragma once

#include <string>
#include <string_view>

namespace silica::repl {

/// Breaks a line between words, so that it fits the width. Its later parts are indented by `indent`. A terminal's
/// colour codes take no room.
std::string wrap_line(std::string_view line, size_t width, size_t indent);

/// Turns Markdown into text for a terminal, a line at a time, so that an answer shows as it comes.
class MarkdownView {
 public:
  MarkdownView(size_t width, bool has_color) : width_(width), has_color_(has_color) {}

  /// Returns the lines that this piece of the text completes. Where the terminal takes codes, a draft of the open line
  /// follows, which the next call erases.
  std::string feed(std::string_view piece);
  /// Returns the last line, if it has no line end.
  std::string finish();

 private:
  std::string render(std::string_view line);
  std::string erase_draft();

  size_t width_;
  bool has_color_;
  std::string line_;
  uint32_t draft_rows_ = 0;
  std::string fence_;  ///< The mark that opened the code block that we are in.
};

}  // namespace silica::repl
