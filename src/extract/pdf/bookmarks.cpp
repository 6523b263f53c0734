#include "extract/pdf/bookmarks.hpp"

#include <map>
#include <set>
#include <unordered_map>

#include "analysis/tokenizer.hpp"
#include "util/strings.hpp"

namespace silica::extract {
namespace {

using CandidateLines = std::vector<std::vector<uint32_t>>;  ///< For each bookmark, the lines where it could be.

/// Returns a title's case-folded words, concatenated. A leading number is dropped, since the bookmark and the heading
/// may not both have it.
std::string title_key(std::string_view text) {
  std::string key;
  analysis::Tokenizer tokenizer(text);
  bool in_number = true;
  std::string number;
  for (analysis::Token token; tokenizer.next(token);) {
    if (!token.has_position()) continue;
    in_number &= is_digit(token.folded[0]) || (number.empty() && has_word("chapter appendix", token.folded)) ||
                 (token.kind == analysis::TokenKind::word &&
                  (token.folded.size() == 1 || token.folded.find_first_not_of("ivx") == std::string_view::npos));
    (in_number ? number : key) += token.folded;
  }
  return key.empty() ? number : key;
}

CandidateLines find_places(const Document& document, const std::vector<Section>& bookmarks) {
  constexpr uint32_t k_max_lines = 3;
  constexpr size_t k_max_places = 200;
  std::unordered_map<std::string, std::vector<uint32_t>> lines_by_key;
  for (const Section& bookmark : bookmarks) lines_by_key[title_key(bookmark.title)];
  const Lines lines(document.text);
  for (uint32_t first = 1; first <= lines.count(); ++first) {
    if (lines[first].empty() || is_lower(lines[first][0])) continue;
    for (uint32_t last = first; last < first + k_max_lines && last <= lines.count(); ++last) {
      const std::string key = title_key(lines.range(first, last).of(document.text));
      const auto found = lines_by_key.find(key);
      if (key.empty() || found == lines_by_key.end()) continue;
      if (found->second.size() < k_max_places) found->second.push_back(first);
      break;
    }
  }
  CandidateLines places;
  places.reserve(bookmarks.size());
  for (const Section& bookmark : bookmarks) places.push_back(lines_by_key[title_key(bookmark.title)]);
  return places;
}

/// Drops candidates on table-of-contents pages, which show several distinct titles that mostly appear again later.
void drop_contents_pages(const Document& document, CandidateLines& places) {
  constexpr size_t k_fewest_titles = 3;
  const auto page_of = [&](uint32_t line) {
    return std::ranges::upper_bound(document.sections, line, {}, &Section::line) - document.sections.begin();
  };
  std::map<ptrdiff_t, std::map<uint32_t, bool>> comes_again;
  std::map<ptrdiff_t, size_t> come_once_more;
  for (const std::vector<uint32_t>& lines : places) {
    if (lines.size() == 2) ++come_once_more[page_of(lines.front())];
    // Only a title's first occurrence can be in the contents; later ones may be running headers.
    if (!lines.empty())
      comes_again[page_of(lines.front())][lines.front()] = page_of(lines.back()) > page_of(lines.front());
  }
  std::set<ptrdiff_t> contents;
  for (const auto& [page, titles] : comes_again) {
    const auto repeated =
        static_cast<size_t>(std::ranges::count_if(titles, [](const auto& title) { return title.second; }));
    // Two titles could also open a chapter and repeat as its running headers. They count as contents only if they are
    // on the first page with titles and each occurs exactly twice.
    const bool is_short_contents = page == comes_again.begin()->first && repeated == 2 && come_once_more[page] == 2;
    if ((repeated >= k_fewest_titles || is_short_contents) && 3 * repeated >= 2 * titles.size()) contents.insert(page);
  }
  for (std::vector<uint32_t>& lines : places) {
    std::erase_if(lines, [&](uint32_t line) {
      return contents.contains(page_of(line)) && page_of(line) < page_of(lines.back());
    });
  }
}

/// Assigns a line to as many bookmarks as possible, in increasing order (a longest increasing subsequence).
std::vector<uint32_t> choose_lines(const CandidateLines& places) {
  struct Step {
    size_t bookmark;
    uint32_t line;
    size_t previous;
  };
  std::vector<Step> steps;
  std::vector<size_t> ends;  // For each length, the chain of that length which ends earliest.
  for (size_t bookmark = 0; bookmark < places.size(); ++bookmark) {
    for (size_t i = places[bookmark].size(); i-- > 0;) {
      const uint32_t line = places[bookmark][i];
      const auto end = std::ranges::lower_bound(ends, line, {}, [&](size_t step) { return steps[step].line; });
      if (end != ends.end() && steps[*end].line == line) continue;
      steps.push_back({bookmark, line, end == ends.begin() ? SIZE_MAX : *std::prev(end)});
      (end == ends.end() ? ends.emplace_back() : *end) = steps.size() - 1;
    }
  }
  std::vector<uint32_t> lines(places.size());
  for (size_t at = ends.empty() ? SIZE_MAX : ends.back(); at != SIZE_MAX; at = steps[at].previous)
    lines[steps[at].bookmark] = steps[at].line;
  return lines;
}

}  // namespace

std::vector<Section> place_bookmarks(const Document& document, std::vector<Section> bookmarks) {
  if (bookmarks.empty()) return {};
  CandidateLines places = find_places(document, bookmarks);
  drop_contents_pages(document, places);
  const std::vector<uint32_t> lines = choose_lines(places);
  for (size_t i = 0; i < bookmarks.size(); ++i) bookmarks[i].line = lines[i];
  std::erase_if(bookmarks, [](const Section& bookmark) { return bookmark.line == 0; });
  close_sections(bookmarks, document.text);
  return bookmarks;
}

}  // namespace silica::extract
