#include "document/outline.hpp"

#include "document/source_lines.hpp"
#include "document/symbol_lookup.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::inline document {
namespace {

constexpr size_t k_title_bytes_per_row = 40;
constexpr size_t k_nearest_rows = 12;

/// Drops the deepest levels while that helps, and then the rows furthest from `line`.
void shrink(SectionList& rows, uint64_t line, size_t most) {
  while (rows.size() > most) {
    const uint32_t deepest = std::ranges::max(rows, {}, &Section::level)->level;
    const auto is_deepest = [&](const Section* row) { return row->level == deepest; };
    // Enough rows must remain, or a book's outline would shrink to its title and licence.
    const ptrdiff_t fewest = is_symbol(rows.front()->kind) ? 2 : 8;
    if (std::ssize(rows) - std::ranges::count_if(rows, is_deepest) < fewest) break;
    std::erase_if(rows, is_deepest);
  }
  auto first = std::ranges::upper_bound(rows, line, {}, &Section::line);
  auto last = first;
  for (size_t bytes = 0;
       static_cast<size_t>(last - first) < std::min(rows.size(), most) && bytes < most * k_title_bytes_per_row;) {
    const bool backwards = first != rows.begin() && (last == rows.end() || (last - first) % 4 == 0);
    bytes += (backwards ? *--first : *last++)->title.size();
  }
  rows = {first, last};
}

/// Overloads, or a getter and its setter, are read as one section if no other symbol lies between them.
bool are_adjacent_overloads(const SectionList& found) {
  if (!is_symbol(found.front()->kind)) return false;
  for (size_t i = 1; i < found.size(); ++i) {
    const auto is_outside = [&](const Section& between) { return between.line > found[i - 1]->end_line; };
    if (found[i]->title != found[0]->title || std::any_of(found[i - 1], found[i], is_outside)) return false;
  }
  return true;
}

SectionList outline_sections(const Document& document) {
  SectionList rows;
  for (const Section& section : document.bookmarks.empty() ? document.sections : document.bookmarks) {
    if (section.kind != SectionKind::page) rows.push_back(&section);
  }
  return rows;
}

OutlineRow outline_row(const Section& section) {
  if (!is_symbol(section.kind)) return {section.level, section.title, section.line};
  return {section.level, section.title, section.line, section.end_line, std::string(name_of(section.kind))};
}

/// Returns Dice's coefficient of the two titles' pairs of letters.
double likeness(std::string_view asked, std::string_view title) {
  const std::string lower = ascii_lower(title);
  size_t shared = 0;
  for (size_t i = 0; i + 1 < asked.size(); ++i) shared += contains(lower, asked.substr(i, 2)) ? 1 : 0;
  return 2.0 * static_cast<double>(shared) / static_cast<double>(asked.size() + title.size());
}

SectionList nearest_titles(const Document& document, std::string_view asked) {
  const std::string lower = ascii_lower(first_characters(asked, k_max_title_length));
  std::vector<std::pair<double, const Section*>> ranked;
  for (const Section* row : outline_sections(document))
    ranked.emplace_back(-std::max(likeness(lower, row->title), likeness(lower, row->name())), row);
  std::ranges::sort(ranked);
  SectionList rows;
  for (size_t i = 0; i < ranked.size() && i < k_nearest_rows; ++i) rows.push_back(ranked[i].second);
  std::ranges::sort(rows);
  return rows;
}

Outline outline_with_nearest(const Document& document, uint64_t line, const SectionList& nearest) {
  Outline outline = outline_of(document, line);
  for (size_t i = 0; i < nearest.size() && i < k_nearest_rows; ++i) outline.nearest.push_back(outline_row(*nearest[i]));
  return outline;
}

/// Reads a range such as `p. 3-5` or `pp. 3–5`, which may end past the last page.
std::optional<LineSpan> page_range(const Document& document, std::string_view asked) {
  const size_t dash = std::min(asked.find('-'), asked.find("–"));
  if (dash == std::string_view::npos) return std::nullopt;
  const std::string_view start = asked.substr(0, dash);
  const auto first = page_number(ascii_lower(start).starts_with("pp") ? start.substr(1) : start);
  const auto last = parse_number<uint32_t>(trim(asked.substr(dash + (asked[dash] == '-' ? 1 : 3))));
  if (!first || !last) return std::nullopt;
  std::optional<LineSpan> span;
  for (const Section& section : document.sections) {
    const auto page = page_number(section.title);
    if (page && *page >= *first && *page <= *last) span = {span ? span->first : section.line, section.end_line};
  }
  return span;
}

}  // namespace

Outline outline_of(const Document& document, uint64_t line, size_t most_rows) {
  SectionList rows = outline_sections(document);
  const size_t all = rows.size();
  shrink(rows, line, most_rows);
  Outline outline{.truncated = rows.size() < all};
  for (const Section* section : rows) outline.rows.push_back(outline_row(*section));
  return outline;
}

std::optional<uint64_t> list_outline(const Document& document, LineSpan span, size_t max_chars, Outline& outline) {
  constexpr size_t k_numbers = 12;
  size_t used = 0;
  for (const Section* section : outline_sections(document)) {
    if (section->line < span.first || section->line > span.last) continue;
    used += section->title.size() + k_numbers;
    outline.truncated = used > max_chars && !outline.rows.empty() && outline.rows.back().line < section->line;
    if (outline.truncated) return section->line;
    outline.rows.push_back(outline_row(*section));
  }
  return std::nullopt;
}

LineSpan lines_around(const Document& document, uint32_t line) {
  constexpr uint32_t k_short = 60;
  constexpr uint32_t k_near = 15;
  const Section* section = section_at(document.sections, line);
  if (section != nullptr && section->end_line - section->line < k_short) return {section->line, section->end_line};
  // A line past the end stays the start, so that it is refused.
  const bool exists = line <= Lines(document.text).count();
  return {exists ? line - std::min(line - 1, k_near) : line, line + std::min(k_near, UINT32_MAX - line)};
}

LineSpan find_section(const Document& document, std::string_view title, uint64_t line) {
  // No title is this long, so a longer one need not be compared in full.
  const std::string asked = repair_utf8(first_characters(trim(title), 5 * k_max_title_length));
  const std::string shown = shorten(asked, k_max_title_length);
  if (const auto pages = page_range(document, asked)) return *pages;
  SectionList found = sections_named(document, asked);
  if (found.empty()) {
    const auto pages = std::ranges::count(document.sections, SectionKind::page, &Section::kind);
    throw SectionError(ErrorCode::not_found,
                       str_cat("no section is titled '", shown, "'; ",
                               pages > 0 ? str_cat("the pages are p. 1 to p. ", pages) : "pick one from the outline"),
                       outline_with_nearest(document, line, nearest_titles(document, asked)));
  }
  // The last match that contains the line is the innermost.
  for (size_t i = found.size(); i-- > 0 && line > 0;) {
    if (found[i]->line <= line && line <= found[i]->end_line) return {found[i]->line, found[i]->end_line};
  }
  const auto is_prototype = [](const Section* section) { return section->kind == SectionKind::prototype; };
  if (!std::ranges::all_of(found, is_prototype)) std::erase_if(found, is_prototype);
  if (found.size() == 1 || are_adjacent_overloads(found)) {
    return {found.front()->line, std::ranges::max(found, {}, &Section::end_line)->end_line};
  }
  std::vector<std::string> lines;
  for (size_t i = 0; i < found.size() && i < 20; ++i) lines.push_back(str_cat(found[i]->line));
  throw SectionError(ErrorCode::bad_argument,
                     str_cat(found.size(), " sections match '", shown, "', at lines ", join(lines, ", "),
                             "; give the whole title, or add `start` with a line inside the one you mean"),
                     outline_with_nearest(document, found.front()->line, found));
}

}  // namespace silica::inline document
