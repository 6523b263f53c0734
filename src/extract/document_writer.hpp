#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "document/document.hpp"
#include "workspace/config.hpp"

namespace silica::extract {

/// The formatting of a run of text that changes what it says.
struct RunStyle {
  bool is_raised = false;   ///< A superscript that begins like a number gets a `^`, so that 10⁶ does not become 106.
  bool is_lowered = false;  ///< A subscript gets a `_` only between digits, so that H₂O stays one word.
  bool is_struck = false;   ///< Struck-out text is put between `~~`.
};

/// Joins runs of text, and marks their styles.
class StyledText {
 public:
  void add(std::string_view text, RunStyle style);
  size_t size() const { return text_.size(); }
  /// Returns the text, and begins again.
  std::string take();

 private:
  void close_strike();

  std::string text_;
  RunStyle last_;
};

/// Builds a Document of Markdown-like text and sections from what a format reader finds. It adds markup only for
/// headings, lists, tables and notes, and escapes nothing. Throws Unreadable once the text exceeds the size limit.
class DocumentWriter {
 public:
  explicit DocumentWriter(const workspace::Limits& limits) : limits_(limits) {}

  /// Adds to the current paragraph. `\n` breaks the line, and other white space collapses.
  void add(std::string_view text, RunStyle style = {});
  /// Like `add`, for formats in which a newline is ordinary white space.
  void add_flowing(std::string_view text, RunStyle style = {});
  /// These apply to the current paragraph. If it ends empty and `reset` is false, they carry over to the next one.
  void set_heading(uint32_t level) { frame().heading = std::min(level, 6U); }
  void set_item(size_t depth, std::string_view marker = "-");
  void end_paragraph(bool reset = true);
  void paragraph(std::string_view text);

  /// Begins a section of any kind, shown as a heading with `label` before its title.
  void begin_section(SectionKind kind, uint32_t level, std::string_view title, std::string_view label = {});
  /// Adds lines with their white space preserved. Line numbers in `sections` are relative to the start of `text`.
  void verbatim(std::string_view text, std::vector<Section> sections = {});
  void fenced(std::string_view text, std::string_view language = {});
  void row(std::vector<std::string> cells);
  /// Ends a list or a table.
  void end_group() { group_ = Group::none; }

  /// Collects all output into one plain line, which the matching `end_capture` returns.
  void begin_capture() { frames_.emplace_back(); }
  std::string end_capture();
  std::string capture(const std::function<void()>& write);

  /// Footnotes and asides are written after the current paragraph or row, so that they do not split a sentence.
  /// A footnote without a label gets the next number.
  void footnote(std::string_view text, std::string_view label = {});
  void aside(std::string_view text);

  /// Names a part of the file that could not be read. It goes into the document's note.
  void leave_out(std::string_view part);
  const workspace::Limits& limits() const { return limits_; }

  void set_property(const std::string& name, std::string_view value);
  /// Throws Unreadable if there is no text.
  Document finish();

 private:
  enum class Group { none, list, table };
  struct Frame {
    StyledText pending;
    std::string captured;
    std::string marker;
    uint32_t heading = 0;
  };

  Frame& frame() { return frames_.back(); }
  bool is_capturing() const { return frames_.size() > 1; }
  /// Appends a block and returns its first line number.
  uint32_t block(std::string_view text, Group group = Group::none);
  void flush_deferred();
  void check_size(size_t size) const;

  workspace::Limits limits_;
  Document document_;
  std::vector<Frame> frames_{1};
  std::vector<std::string> deferred_;
  std::vector<std::string> left_out_;
  Group group_ = Group::none;
  uint32_t lines_ = 0;
  size_t footnotes_ = 0;
};

std::string fence(std::string_view code, std::string_view language);

/// Returns the heading level of a word processor's built-in style name ("heading 2", "Title"), or 0 for other styles.
uint32_t heading_level_of_style(std::string_view name);

/// Begins a slide, which is named by its number if it has no title.
void begin_slide(DocumentWriter& writer, size_t number, std::string_view title);

}  // namespace silica::extract
