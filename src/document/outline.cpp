#include "document/outline.hpp"

#include <array>
#include <functional>

#include "analysis/unicode.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::inline document {
namespace {

using Sections = std::vector<const Section*>;

constexpr size_t k_title_bytes_per_row = 40;

/// Drops the deepest levels while that helps, and then the rows furthest from `line`.
void shrink(Sections& rows, uint64_t line, size_t most) {
  while (rows.size() > most) {
    const uint32_t deepest = std::ranges::max(rows, {}, &Section::level)->level;
    const auto is_deepest = [&](const Section* row) { return row->level == deepest; };
    // A book's title and its licence, above hundreds of chapters, are no outline.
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

/// `slide 3` is the third slide, whatever its title.
const Section* numbered_slide(const Document& document, std::string_view title) {
  constexpr std::string_view k_word = "slide ";
  const size_t number = title.starts_with(k_word) ? parse_number<size_t>(title.substr(k_word.size())).value_or(0) : 0;
  size_t slides = 0;
  const auto found = std::ranges::find_if(
      document.sections, [&](const Section& s) { return s.kind == SectionKind::slide && ++slides == number; });
  return found == document.sections.end() ? nullptr : &*found;
}

/// Lower case, without the marks that Markdown puts in a heading or `::` in a symbol.
std::string plain_title(std::string_view title, bool is_code) {
  if (is_code) return analysis::lower_case(replace_all(title, "::", "."));
  std::string plain = analysis::lower_case(title.substr(std::min(title.find_first_not_of('#'), title.size())));
  std::erase_if(plain, [](char c) { return c == '*' || c == '`'; });
  return collapse_spaces(plain);
}

Sections matching(const Document& document, std::string_view title) {
  const std::string dotted = replace_all(title, "::", ".");
  const std::string plain = plain_title(title, document.is_code);
  const auto page = page_number(title);
  const Section* slide = numbered_slide(document, plain);
  const auto plain_of = [&](const Section& section) { return plain_title(section.title, document.is_code); };
  const std::array<std::function<bool(const Section&)>, 5> tests{
      [&](const Section& s) { return s.title == title || &s == slide || (page && s.title == page_title(*page)); },
      [&](const Section& s) { return is_symbol(s.kind) && (s.title == dotted || s.title.ends_with('.' + dotted)); },
      [&](const Section& s) { return plain_of(s) == plain; },
      [&](const Section& s) { return is_symbol(s.kind) && plain_of(s).ends_with('.' + plain); },
      [&](const Section& s) {
        return !page && s.kind != SectionKind::page && !plain.empty() && plain_of(s).starts_with(plain);
      },
  };
  for (const auto& test : tests) {
    Sections found;
    for (const auto* list : {&document.sections, &document.bookmarks}) {
      for (const Section& section : *list) {
        if (test(section)) found.push_back(&section);
      }
    }
    if (!found.empty()) return found;
  }
  return {};
}

/// Overloads, or a getter and its setter: one name, with no other symbol between them.
bool are_adjacent_overloads(const Sections& found) {
  if (!is_symbol(found.front()->kind)) return false;
  for (size_t i = 1; i < found.size(); ++i) {
    const auto is_outside = [&](const Section& between) { return between.line > found[i - 1]->end_line; };
    if (found[i]->title != found[0]->title || std::any_of(found[i - 1], found[i], is_outside)) return false;
  }
  return true;
}

}  // namespace

Outline outline_of(const Document& document, uint64_t line, size_t most_rows) {
  Sections rows;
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
  Sections found = matching(document, asked);
  if (found.empty()) {
    const auto pages = std::ranges::count(document.sections, SectionKind::page, &Section::kind);
    throw SectionError(ErrorCode::not_found,
                       str_cat("no section is titled '", shown, "'; ",
                               pages > 0 ? str_cat("the pages are p. 1 to p. ", pages) : "pick one from the outline"),
                       outline_of(document, line));
  }
  // The last that holds the line is the innermost.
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
