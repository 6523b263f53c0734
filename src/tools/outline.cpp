#include "tools/outline.hpp"

#include <array>
#include <functional>

#include "base/strings.hpp"
#include "text/unicode.hpp"
#include "text/utf8.hpp"

namespace silica {
namespace {

using Sections = std::vector<const Section*>;

constexpr size_t k_most_rows = 150;
constexpr size_t k_most_title_bytes = 12000;

/// Drops the deepest levels while that helps, and then the rows furthest from `line`.
void shrink(Sections& rows, uint64_t line) {
  while (rows.size() > k_most_rows) {
    const uint32_t deepest = std::ranges::max(rows, {}, &Section::level)->level;
    const auto is_deepest = [&](const Section* row) { return row->level == deepest; };
    // One title above everything is no outline.
    if (std::ssize(rows) - std::ranges::count_if(rows, is_deepest) < 2) break;
    std::erase_if(rows, is_deepest);
  }
  auto first = std::ranges::upper_bound(rows, line, {}, &Section::line);
  auto last = first;
  for (size_t bytes = 0;
       static_cast<size_t>(last - first) < std::min(rows.size(), k_most_rows) && bytes < k_most_title_bytes;) {
    const bool backwards = first != rows.begin() && (last == rows.end() || (last - first) % 4 == 0);
    bytes += (backwards ? *--first : *last++)->title.size();
  }
  rows = {first, last};
}

/// `p. 8`, `p.8`, `p8` and `page 8` are one page.
std::string canonical_page(const std::string& title) {
  const size_t digits = title.find_first_of("0123456789");
  if (digits == std::string::npos || !has_word("p p. page", trim(std::string_view(title).substr(0, digits))))
    return title;
  const auto number = parse_number<uint32_t>(std::string_view(title).substr(digits));
  return number ? cat("p. ", *number) : title;
}

/// Lower case, without the marks that Markdown puts in a heading or `::` in a symbol.
std::string plain_title(std::string_view title, bool is_code) {
  if (is_code) return lower_case(replace_all(title, "::", "."));
  std::string plain = lower_case(title.substr(std::min(title.find_first_not_of('#'), title.size())));
  std::erase_if(plain, [](char c) { return c == '*' || c == '`'; });
  return collapse_spaces(plain);
}

Sections matching(const Document& document, std::string_view title) {
  const std::string dotted = replace_all(title, "::", ".");
  const std::string plain = plain_title(title, document.is_code);
  const std::string page = canonical_page(plain);
  const auto plain_of = [&](const Section& section) { return plain_title(section.title, document.is_code); };
  const std::array<std::function<bool(const Section&)>, 5> tests{
      [&](const Section& s) { return s.title == title || (s.kind == SectionKind::page && s.title == page); },
      [&](const Section& s) { return is_symbol(s.kind) && (s.title == dotted || s.title.ends_with('.' + dotted)); },
      [&](const Section& s) { return plain_of(s) == plain; },
      [&](const Section& s) { return is_symbol(s.kind) && plain_of(s).ends_with('.' + plain); },
      [&](const Section& s) { return s.kind != SectionKind::page && !plain.empty() && plain_of(s).starts_with(plain); },
  };
  for (const auto& test : tests) {
    Sections found;
    for (const Section& section : document.sections) {
      if (test(section)) found.push_back(&section);
    }
    if (!found.empty()) return found;
  }
  return {};
}

/// Overloads, or a getter and its setter: one name, with no other symbol between them.
bool are_adjacent_overloads(const Sections& found) {
  for (size_t i = 1; i < found.size(); ++i) {
    const auto is_outside = [&](const Section& between) { return between.line > found[i - 1]->end_line; };
    if (found[i]->title != found[0]->title || std::any_of(found[i - 1], found[i], is_outside)) return false;
  }
  return is_symbol(found.front()->kind);
}

}  // namespace

Outline outline_of(const Document& document, uint64_t line) {
  Sections rows;
  for (const Section& section : document.sections) {
    if (section.kind != SectionKind::page) rows.push_back(&section);
  }
  const size_t all = rows.size();
  shrink(rows, line);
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
  const std::string asked = repair_utf8(trim(title));
  const std::string shown = shorten(asked, k_longest_title);
  Sections found = matching(document, asked);
  if (found.empty()) {
    const auto pages = std::ranges::count(document.sections, SectionKind::page, &Section::kind);
    throw SectionError(ErrorCode::not_found,
                       cat("no section is titled '", shown, "'; ",
                           pages > 0 ? cat("the pages are p. 1 to p. ", pages) : "pick one from the outline"),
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
  for (size_t i = 0; i < found.size() && i < 20; ++i) lines.push_back(cat(found[i]->line));
  throw SectionError(ErrorCode::bad_argument,
                     cat(found.size(), " sections match '", shown, "', at lines ", join(lines, ", "),
                         "; give the whole title, or add `start` with a line inside the one you mean"),
                     outline_of(document, found.front()->line));
}

}  // namespace silica
