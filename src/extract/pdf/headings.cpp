#include "extract/pdf/headings.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <span>

#include "extract/pdf/page_text.hpp"
#include "util/strings.hpp"

namespace silica::extract {
namespace {

/// A size in half points, and whether the type is bold. A greater style is more prominent.
using TypeStyle = std::pair<double, bool>;

struct HeadingCandidate {
  std::string title;
  std::string first_line;
  size_t page = 0;
  TypeStyle style;
  uint32_t depth = 0;  ///< The count of parts in its number.
};

TypeStyle style_of(const PageLine& line) {
  return {std::isfinite(line.size) ? std::round(2 * line.size) : 0, line.is_bold};
}

TypeStyle body_style(const std::vector<std::vector<PageLine>>& pages) {
  std::map<TypeStyle, size_t> characters{{{}, 0}};
  for (const std::vector<PageLine>& lines : pages) {
    for (const PageLine& line : lines) characters[style_of(line)] += line.is_table ? 0 : line.text.size();
  }
  return std::ranges::max_element(characters, {}, [](const auto& entry) { return entry.second; })->first;
}

/// Returns the count of parts in a number such as 2.1, A.3 or IV., or 0 for any other word.
uint32_t depth_of_number(std::string_view word) {
  const bool has_stop = word.ends_with('.');
  if (has_stop) word.remove_suffix(1);
  if (word.empty()) return 0;
  if (has_stop && word.find_first_not_of("IVX") == std::string_view::npos) return 1;
  uint32_t depth = 0;
  for (const std::string_view part : split(word, '.')) {
    const bool is_appendix = depth == 0 && part.size() == 1 && is_upper(part[0]) && (has_stop || word.size() > 1);
    if (!is_appendix && (part.empty() || part.size() > 3 || !std::ranges::all_of(part, is_digit))) return 0;
    ++depth;
  }
  return depth;
}

/// Whether the line is only a number, or a word and a number as in "Chapter 3", with the title still to come.
bool is_heading_label(std::string_view text) {
  const std::string_view last = text.substr(text.rfind(' ') + 1);
  return std::ranges::count(text, ' ') <= 1 && (depth_of_number(last) > 0 || (last.size() == 1 && is_upper(last[0])));
}

bool is_contents_line(std::string_view text) {
  return contains(text, ". . .") || contains(text, ".....");
}

bool could_be_title(std::string_view title) {
  constexpr size_t k_longest = 160;
  const auto letters = std::ranges::count_if(title, [](char c) { return is_letter(c) || (c & 0x80) != 0; });
  const std::string first_word = ascii_lower(title.substr(0, title.find_first_of(" .")));
  const bool is_list_item = has_word("• – — - * ◦", first_word);
  return letters >= 2 && !is_list_item && title.size() <= k_longest && !title.ends_with(',') && !title.ends_with(';') &&
         !(has_word("figure fig table page", first_word) && title.find_first_of("0123456789") < first_word.size() + 3);
}

void add_candidates(std::span<const PageLine> lines, size_t page, TypeStyle body,
                    std::vector<HeadingCandidate>& found) {
  constexpr size_t k_most_lines = 3;
  if (std::ranges::count_if(lines, is_contents_line, &PageLine::text) >= 3) return;
  const auto stands_out = [&](const PageLine& line) {
    const TypeStyle style = style_of(line);
    return !line.is_table &&
           (style.first >= 1.12 * body.first || (style.second && !body.second && style.first >= 0.9 * body.first));
  };
  const auto depth_at = [](std::string_view text) { return depth_of_number(text.substr(0, text.find(' '))); };
  for (size_t begin = 0, end = 1; begin < lines.size(); begin = end++) {
    if (!stands_out(lines[begin])) continue;
    HeadingCandidate heading{lines[begin].text, lines[begin].text, page, style_of(lines[begin]),
                             depth_at(lines[begin].text)};
    if (is_heading_label(heading.title) && end < lines.size() && stands_out(lines[end]) &&
        style_of(lines[end]) >= heading.style && depth_at(lines[end].text) == 0) {
      heading.depth = std::max(heading.depth, 1U);
      heading.style = style_of(lines[end]);
      heading.title += ' ' + lines[end++].text;
    }
    for (; end < lines.size() && style_of(lines[end]) == heading.style && !lines[end].starts_paragraph &&
           depth_at(lines[end].text) == 0;
         ++end)
      heading.title += '\n' + lines[end].text;
    // Bold words inside a paragraph can fill a line.
    const bool is_set_apart =
        heading.depth > 0 || heading.style.first >= 1.12 * body.first ||
        (lines[begin].starts_paragraph && !heading.title.ends_with('.') && !heading.title.ends_with(':'));
    if (end - begin <= k_most_lines && is_set_apart && could_be_title(heading.title))
      found.push_back(std::move(heading));
  }
}

/// Drops running headers and labels such as "Note", which come again and again, and the lines of the title page.
void drop_repeats_and_titles(std::vector<HeadingCandidate>& headings, size_t page_count) {
  std::map<std::string, size_t> uses;
  std::map<TypeStyle, size_t> last_page;
  for (const HeadingCandidate& heading : headings) {
    ++uses[heading.title];
    last_page[heading.style] = heading.page;
  }
  std::set<std::string> seen;
  std::erase_if(headings, [&](const HeadingCandidate& heading) {
    if (heading.depth > 0) return !seen.insert(heading.title).second;
    return uses[heading.title] > 3 || (page_count > 2 && last_page[heading.style] == 0);
  });
}

/// Returns the level of each style that headings have. Where headings are numbered, lesser styles are mere emphasis.
std::map<TypeStyle, uint32_t> levels_of_styles(const std::vector<HeadingCandidate>& headings) {
  std::map<TypeStyle, std::map<uint32_t, size_t>, std::greater<>> depths;
  for (const HeadingCandidate& heading : headings) ++depths[heading.style][heading.depth];
  const bool are_numbered = std::ranges::count_if(headings, [](const auto& heading) { return heading.depth > 0; }) >= 4;
  std::map<TypeStyle, uint32_t> levels;
  uint32_t level = 0;
  for (auto& [style, counts] : depths) {
    const size_t plain = counts[0];
    counts[0] = 0;
    const auto usual = std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
    if (!are_numbered) {
      levels[style] = ++level;
    } else if (usual->second > 0 && 2 * usual->second >= plain) {
      levels[style] = level = usual->first;
    } else if (level == 0) {
      levels[style] = 1;
    }
  }
  return levels;
}

}  // namespace

std::vector<Section> find_headings(const Document& document, const std::vector<std::vector<PageLine>>& pages) {
  const TypeStyle body = body_style(pages);
  std::vector<HeadingCandidate> candidates;
  for (size_t page = 0; page < pages.size(); ++page) add_candidates(pages[page], page, body, candidates);
  drop_repeats_and_titles(candidates, pages.size());
  const std::map<TypeStyle, uint32_t> levels = levels_of_styles(candidates);

  std::vector<Section> headings;
  const Lines lines(document.text);
  for (const HeadingCandidate& candidate : candidates) {
    if (!levels.contains(candidate.style) && candidate.depth < 2) continue;
    const Section& page = document.sections[candidate.page];
    const std::string first = collapse_spaces(clean_page_text(candidate.first_line));
    // A word that was hyphenated at the line's end has been made whole.
    const bool is_broken = first.ends_with('-');
    for (uint32_t line = std::max(page.line, headings.empty() ? 0 : headings.back().line + 1); line <= page.end_line;
         ++line) {
      if (is_broken ? !lines[line].starts_with(first.substr(0, first.size() - 1)) : lines[line] != first) continue;
      std::vector<std::string> title{clean_page_text(candidate.title)};
      rejoin_hyphenated_words(title);
      const bool is_letter_or_part = candidate.depth == 1 && levels.contains(candidate.style);
      const uint32_t level = candidate.depth == 0 || is_letter_or_part ? levels.at(candidate.style) : candidate.depth;
      headings.push_back({collapse_spaces(title[0]), SectionKind::heading, level, line});
      break;
    }
  }
  close_sections(headings, document.text);
  return headings;
}

}  // namespace silica::extract
