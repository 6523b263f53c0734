#include "search/suggestions.hpp"

#include <map>
#include <numeric>
#include <set>

#include "index/term_cursor.hpp"
#include "index/term_key.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::search {
namespace {

std::u32string characters_of(std::string_view word) {
  std::u32string characters;
  for (size_t at = 0; at < word.size();) characters += next_character(word, at);
  return characters;
}

/// Insertions, deletions, changes and swaps of neighbours; any number above `most` once it is past that.
size_t edit_distance(const std::u32string& a, const std::u32string& b, size_t most) {
  thread_local std::array<std::vector<size_t>, 3> rows;
  for (auto& row : rows) row.resize(b.size() + 1);
  std::iota(rows[0].begin(), rows[0].end(), 0);
  for (size_t i = 1; i <= a.size(); ++i) {
    std::vector<size_t>& row = rows[i % 3];
    const std::vector<size_t>& above = rows[(i - 1) % 3];
    row[0] = i;
    for (size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = std::min(row[j], rows[(i - 2) % 3][j - 2] + 1);
    }
    if (std::ranges::min(row) > most) return most + 1;
  }
  return rows[a.size() % 3].back();
}

/// How the keys of the words near this one start.
std::set<std::string> likely_starts(const std::string& word) {
  // A stem keeps at least this much of most words, which is enough to narrow the search.
  constexpr size_t k_start = 3;
  const std::string_view first = first_characters(word, 1);
  const std::string rest = word.substr(first.size());
  const std::string_view second = first_characters(rest, 1);
  std::set<std::string> starts{std::string(first)};
  const auto add = [&](const std::string& variant) {
    if (!variant.starts_with(first)) starts.emplace(first_characters(variant, k_start));
  };
  add(rest);
  add(str_cat(second, first, std::string_view(rest).substr(second.size())));
  for (char letter = 'a'; letter <= 'z' && is_lower(word[0]); ++letter) {
    add(letter + rest);
    add(letter + word);
  }
  return starts;
}

size_t live_chunks(const index::LiveSegment& segment, index::PostingsReader postings) {
  size_t count = 0;
  for (index::Posting posting; postings.next(posting);) {
    count += segment.deleted_count() == 0 || !segment.is_deleted(segment->chunk(posting.chunk).file) ? 1 : 0;
  }
  return count;
}

}  // namespace

std::vector<std::string> nearest_words(const index::Snapshot& snapshot, const std::string& word) {
  constexpr size_t k_max_suggestions = 3;
  const std::u32string wanted = characters_of(word);
  if (wanted.size() < 4 || is_digit(word[0])) return {};
  const size_t most = wanted.size() < 7 ? 1 : 2;

  std::map<std::string, std::pair<size_t, size_t>> found;  // distance, chunks
  for (const std::string& start : likely_starts(word)) {
    const size_t allowed = word.starts_with(start) ? most : 1;
    for (const index::LiveSegment& segment : snapshot.segments) {
      for (index::TermCursor cursor(*segment, start); cursor.valid() && cursor.key().starts_with(start);
           cursor.next()) {
        if (cursor.key().find('\0') > word.size() + 2 * allowed) continue;
        const std::string spelling = index::surface_form_of(cursor.key());
        const size_t length = character_count(spelling);
        if (length + allowed < wanted.size() || length > wanted.size() + allowed) continue;
        const size_t distance = edit_distance(wanted, characters_of(spelling), allowed);
        const size_t chunks = distance <= allowed ? live_chunks(segment, cursor.postings()) : 0;
        if (chunks > 0) found[spelling] = {distance, found[spelling].second + chunks};
      }
    }
  }
  std::vector<std::string> words;
  words.reserve(found.size());
  for (const auto& [spelling, standing] : found) words.push_back(spelling);
  std::ranges::stable_sort(words, {},
                           [&](const std::string& each) { return std::pair(found[each].first, ~found[each].second); });
  words.resize(std::min(words.size(), k_max_suggestions));
  return words;
}

}  // namespace silica::search
