#include "document/table_header.hpp"

#include "document/source_lines.hpp"
#include "util/strings.hpp"

namespace silica::inline document {
namespace {

bool is_delimiter_row(std::string_view line) {
  return (contains(line, '-') || contains(line, '=')) && line.find_first_not_of("|-:+= \t") == std::string_view::npos;
}

}  // namespace

std::optional<Range> table_header_at(std::string_view text, size_t offset) {
  Range first = line_around(text, offset);
  if (!contains(first.of(text), '|')) return std::nullopt;
  const bool has_outer_bars = trim_left(first.of(text)).starts_with('|');
  while (first.begin > 0) {
    const Range above = line_around(text, first.begin - 1);
    if (has_outer_bars ? !trim_left(above.of(text)).starts_with('|') : !contains(above.of(text), '|')) break;
    first = above;
  }
  if (first.end == text.size()) return std::nullopt;
  const std::string_view second = line_around(text, first.end + 1).of(text);
  // Markdown lets a table do without the outer bars, but never without its row of hyphens.
  if (!contains(second, '|') || (!has_outer_bars && !is_delimiter_row(second))) return std::nullopt;
  if (is_delimiter_row(first.of(text))) return line_around(text, first.end + 1);
  // A pipeline's lines begin with a bar too, and so do AsciiDoc's later rows, but they do not end in one.
  if (has_outer_bars && !trim_right(first.of(text)).ends_with('|') && !is_delimiter_row(second)) return std::nullopt;
  return first;
}

}  // namespace silica::inline document
