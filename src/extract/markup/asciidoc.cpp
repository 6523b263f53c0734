#include "extract/markup/asciidoc.hpp"

#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::extract {
namespace {

bool repeats_one_of(std::string_view line, std::string_view characters) {
  return !line.empty() && contains(characters, line[0]) && line.find_first_not_of(line[0]) == std::string_view::npos;
}

/// Returns the line that ends the block which this line opens, or "" if it opens none.
std::string_view block_delimiter(std::string_view line) {
  if (line.starts_with("```")) return "```";
  const bool is_table =
      line.size() >= 4 && contains(std::string_view("|,:!"), line[0]) && repeats_one_of(line.substr(1), "=");
  return is_table || line == "--" || (line.size() >= 4 && repeats_one_of(line, "-.=*_+/")) ? line : "";
}

/// Attributes, anchors, comments and directives may stand between a blank line and a title.
bool is_block_metadata(std::string_view line) {
  return (line.starts_with('[') && line.ends_with(']')) || line.starts_with("//") || line.starts_with(':') ||
         (contains(line, "::") && line.ends_with(']'));
}

std::string_view without_anchors(std::string_view title) {
  title = trim(title);
  if (title.starts_with("[[") && contains(title, "]]")) title = trim(title.substr(title.find("]]") + 2));
  if (title.ends_with("]]")) title = trim(title.substr(0, title.rfind("[[")));
  return title;
}

/// Returns the level of a title that has an underline of about its length, or 0.
uint32_t underlined_level(std::string_view title, std::string_view underline) {
  constexpr std::string_view k_underlines = "=-~^+";
  const size_t length = character_count(title);
  const bool fits = length + 1 >= underline.size() && underline.size() + 1 >= length;
  if (!fits || underline.size() < 2 || !repeats_one_of(underline, k_underlines) || is_space(title[0]) ||
      title[0] == '.' || is_block_metadata(title) || !block_delimiter(title).empty() || title == "+")
    return 0;
  return static_cast<uint32_t>(k_underlines.find(underline[0])) + 1;
}

}  // namespace

void analyse_asciidoc(Document& document) {
  const Lines lines(document.text);
  std::string_view open_block;
  bool is_at_block_start = true;
  for (uint32_t number = 1; number <= lines.count(); ++number) {
    const std::string_view line = trim_right(lines[number]);
    if (!open_block.empty()) {
      if (line == open_block) open_block = {};
      continue;
    }
    const bool may_be_title = std::exchange(is_at_block_start, true) && !line.empty();
    const size_t marks = line.find_first_not_of(line.starts_with('#') ? '#' : '=');
    const std::string_view next = number < lines.count() ? trim_right(lines[number + 1]) : "";
    if (may_be_title && marks >= 1 && marks <= 6 && is_space(line[marks])) {
      std::string_view title = line.substr(marks);
      if (title.ends_with(str_cat(' ', line.substr(0, marks)))) title.remove_suffix(marks);
      document.sections.push_back(
          {std::string(without_anchors(title)), SectionKind::heading, static_cast<uint32_t>(marks), number});
    } else if (const uint32_t level = may_be_title ? underlined_level(line, next) : 0) {
      document.sections.push_back({std::string(without_anchors(line)), SectionKind::heading, level, number++});
    } else {
      open_block = block_delimiter(line);
      is_at_block_start = line.empty() || !open_block.empty() || is_block_metadata(line);
    }
  }
  close_sections(document.sections, document.text);
}

}  // namespace silica::extract
