#include "document/outline.hpp"

#include "document/symbol_lookup.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::inline document {
namespace {

constexpr size_t k_title_bytes_per_row = 40;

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

}  // namespace

Outline outline_of(const Document& document, uint64_t line, size_t most_rows) {
  SectionList rows;
  for (const Section& section : document.bookmarks.empty() ? document.sections : document.bookmarks) {
    if (section.kind != SectionKind::page) rows.push_back(&section);
  }
  const size_t all = rows.size();
  shrink(rows, line, most_rows);
  Outline outline{.truncated = rows.size() < all};
  for (const Section* section : rows) {
    OutlineRow& row = outline.rows.emplace_back(OutlineRow{section->level, section->title, section->line});
    if (!is_symbol(section->kind)) continue;
    row.end_line = section->end_line;
    row.kind = name_of(section->kind);
  }
  return outline;
}

LineSpan find_section(const Document& document, std::string_view title, uint64_t line) {
  // No title is this long, so a longer one need not be compared in full.
  const std::string asked = repair_utf8(first_characters(trim(title), 5 * k_max_title_length));
  const std::string shown = shorten(asked, k_max_title_length);
  SectionList found = sections_named(document, asked);
  if (found.empty()) {
    const auto pages = std::ranges::count(document.sections, SectionKind::page, &Section::kind);
    throw SectionError(ErrorCode::not_found,
                       str_cat("no section is titled '", shown, "'; ",
                               pages > 0 ? str_cat("the pages are p. 1 to p. ", pages) : "pick one from the outline"),
                       outline_of(document, line));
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
                     outline_of(document, found.front()->line));
}

}  // namespace silica::inline document
