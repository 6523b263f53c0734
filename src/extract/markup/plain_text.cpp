#include "extract/markup/plain_text.hpp"

#include "extract/markup/markdown.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::extract {
namespace {

/// Returns the punctuation character that makes up the whole line, or 0.
char adornment(std::string_view line) {
  if (line.size() < 2 || !is_ascii(line[0]) || is_word_char(line[0]) || line[0] <= ' ') {
    return line.size() > 2 && line.find_first_not_of('_') == std::string_view::npos ? '_' : '\0';
  }
  return line.find_first_not_of(line[0]) == std::string_view::npos ? line[0] : '\0';
}

class HeadingFinder {
 public:
  HeadingFinder(Document& document, bool markdown_marks)
      : document_(document), lines_(document.text), markdown_marks_(markdown_marks) {}

  void run() {
    bool at_block_start = true;
    bool fenced = false;
    for (uint32_t line = 1; line <= lines_.count(); ++line) {
      const uint32_t heading_lines = at_block_start && !fenced ? take_heading(line) : 0;
      if (heading_lines > 0) {
        line += heading_lines - 1;
        continue;
      }
      if (markdown_marks_ && text(line).starts_with("```")) fenced = !fenced;
      at_block_start = text(line).empty() || text(line).starts_with(".. ");
    }
    close_sections(document_.sections, document_.text);
  }

 private:
  std::string_view text(uint32_t line) const { return line <= lines_.count() ? trim_right(lines_[line]) : ""; }

  /// Records the heading that starts at `line` and returns its number of lines, or 0 if there is none.
  uint32_t take_heading(uint32_t line) {
    const std::string_view first = text(line);
    if (first.empty() || is_space(first.front())) return 0;
    if (const char over = adornment(first)) {
      if (text(line + 2) != first || first == "```" || !underlines(first, trim(text(line + 1)))) return 0;
      add(text(line + 1), style_level({over, over}), line);
      return 3;
    }
    if (const char under = adornment(text(line + 1)); under != 0 && underlines(text(line + 1), first)) {
      add(first, style_level({under}), line);
      return 2;
    }
    const size_t marks = first.find_first_not_of('#');
    // Several `#` lines in a row are a comment.
    if (!markdown_marks_ || marks < 1 || marks > 6 || first[marks] != ' ' || text(line + 1).starts_with("# ")) return 0;
    add(atx_title(first), static_cast<uint32_t>(marks), line);
    return 1;
  }

  /// Like docutils, accepts an underline shorter than its title if it has at least four characters.
  static bool underlines(std::string_view underline, std::string_view title) {
    const size_t length = character_count(title);
    return length > 0 && length <= k_max_title_length && adornment(title) == 0 &&
           (underline.size() >= length || underline.size() >= 4);
  }

  uint32_t style_level(const std::string& style) {
    if (!contains(styles_, style)) styles_.push_back(style);
    return static_cast<uint32_t>(std::ranges::find(styles_, style) - styles_.begin()) + 1;
  }

  void add(std::string_view title, uint32_t level, uint32_t line) {
    document_.sections.push_back({std::string(title), SectionKind::heading, level, line});
  }

  Document& document_;
  Lines lines_;
  bool markdown_marks_;
  std::vector<std::string> styles_;
};

}  // namespace

void analyse_rst(Document& document) {
  HeadingFinder(document, false).run();
}

void analyse_plain_text(Document& document) {
  HeadingFinder(document, true).run();
}

}  // namespace silica::extract
