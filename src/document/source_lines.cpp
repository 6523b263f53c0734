#include "document/source_lines.hpp"

#include <algorithm>

#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::inline document {

Range line_around(std::string_view text, size_t offset) {
  return Range::between(text.substr(0, offset).rfind('\n') + 1, std::min(text.find('\n', offset), text.size()));
}

SourceLine show_line(std::string_view text, Range line, uint32_t number, std::span<const Range> marks, size_t width) {
  Range shown = line;
  if (first_characters(line.of(text), width).size() < line.size()) {
    const auto first = std::ranges::find_if(marks, [&](Range mark) { return line.contains(mark.begin); });
    shown.begin = first == marks.end() ? line.begin : first->begin;
    const size_t rest = character_count(first_characters(shown.of(text), width));
    for (size_t before = std::max(width / 3, width - rest); before > 0 && shown.begin > line.begin;)
      before -= is_continuation(text[--shown.begin]) ? 0 : 1;
    shown.end = shown.begin + static_cast<uint32_t>(first_characters(shown.of(text), width).size());
  }
  const std::string_view lead = shown.begin > line.begin ? "…" : "";
  SourceLine source{number, str_cat(lead, shown.of(text), shown.end < line.end ? "…" : "")};
  const auto place = [&](uint32_t offset) {
    return static_cast<uint32_t>(std::clamp(offset, shown.begin, shown.end) - shown.begin + lead.size());
  };
  for (const Range mark : marks) {
    if (mark.overlaps(shown)) source.marks.push_back({place(mark.begin), place(mark.end)});
  }
  return source;
}

const Section* section_at(const std::vector<Section>& sections, uint32_t line) {
  const auto after = std::ranges::upper_bound(sections, line, {}, &Section::line);
  for (auto at = static_cast<uint32_t>(after - sections.begin()) - 1; at != k_no_section; at = sections[at].parent) {
    if (sections[at].end_line >= line) return &sections[at];
  }
  return nullptr;
}

}  // namespace silica::inline document
