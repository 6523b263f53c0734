#include "apps/setup/diff.hpp"

#include <span>

#include "util/lines.hpp"
#include "util/strings.hpp"

namespace silica::setup {
namespace {

using Texts = std::span<const std::string_view>;

struct Row {
  char sign;
  std::string_view line;
};

std::vector<std::string_view> lines_of(std::string_view text) {
  const Lines lines(text);
  std::vector<std::string_view> all(lines.count());
  for (uint32_t line = 1; line <= lines.count(); ++line) all[line - 1] = lines.range(line, line).of(text);
  return all;
}

/// Returns how many lines to drop and to add before the two texts match again. Edits here are few and short, so the
/// nearest pair of equal lines that are not just brackets is good enough.
std::pair<size_t, size_t> next_agreement(Texts before, Texts after) {
  constexpr size_t k_farthest = 2000;
  for (size_t distance = 1; distance < std::min(before.size() + after.size(), k_farthest); ++distance) {
    for (size_t dropped = 0; dropped <= distance && dropped < before.size(); ++dropped) {
      const size_t added = distance - dropped;
      if (added < after.size() && before[dropped] == after[added] && std::ranges::any_of(after[added], is_word_char))
        return {dropped, added};
    }
  }
  return {before.size(), after.size()};
}

std::vector<Row> rows_of(Texts before, Texts after) {
  std::vector<Row> rows;
  const auto take = [&](Texts& lines, size_t count, char sign) {
    for (const std::string_view line : lines.first(count)) rows.push_back({sign, line});
    lines = lines.subspan(count);
  };
  while (!before.empty() || !after.empty()) {
    if (!before.empty() && !after.empty() && before.front() == after.front()) {
      take(before, 1, ' ');
      after = after.subspan(1);
      continue;
    }
    auto [dropped, added] = next_agreement(before, after);
    for (; dropped > 0 && added > 0 && before[dropped - 1] == after[added - 1]; --added) --dropped;
    take(before, dropped, '-');
    take(after, added, '+');
  }
  return rows;
}

std::string range_text(std::span<const Row> earlier, std::span<const Row> hunk, char other_side) {
  const auto count = [&](std::span<const Row> rows) {
    return std::ssize(rows) - std::ranges::count(rows, other_side, &Row::sign);
  };
  return str_cat(count(earlier) + (count(hunk) > 0 ? 1 : 0), ',', count(hunk));
}

}  // namespace

std::string diff_lines(std::string_view before, std::string_view after) {
  const std::vector<Row> rows = rows_of(lines_of(before), lines_of(after));
  std::string text;
  for (size_t first = 0, end = 0; first < rows.size(); first = end + 1) {
    for (end = first; end < rows.size() && rows[end].sign != ' ';) ++end;
    if (end == first) continue;
    const auto earlier = std::span(rows).first(first);
    const auto hunk = std::span(rows).subspan(first, end - first);
    text += str_cat("@@ -", range_text(earlier, hunk, '+'), " +", range_text(earlier, hunk, '-'), " @@\n");
    for (const Row& row : hunk)
      text += str_cat(row.sign, row.line, row.line.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
  }
  return text;
}

std::string without_secrets(std::string text) {
  constexpr std::string_view k_between = "\"'\\ \t:=,";
  for (const std::string_view hint : split("key token secret password authorization", ' ')) {
    for (size_t at = 0; (at = ascii_lower(text).find(hint, at)) != std::string::npos;) {
      while (at < text.size() && is_word_char(text[at])) ++at;
      const size_t begin = std::min(text.find_first_not_of(k_between, at), text.size());
      const size_t end = std::min(text.find_first_of("\"'\\\r\n", begin), text.size());
      if (begin > at && end > begin) text.replace(begin, end - begin, "***");
    }
  }
  return text;
}

}  // namespace silica::setup
