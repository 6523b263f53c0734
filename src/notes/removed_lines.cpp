#include "notes/removed_lines.hpp"

#include <unordered_map>

#include "util/lines.hpp"

namespace silica::notes {

bool only_adds_lines(std::string_view before, std::string_view after) {
  while (!before.empty()) {
    const std::string_view line = take_line(before);
    do {
      if (after.empty()) return false;
    } while (take_line(after) != line);
  }
  return true;
}

std::vector<std::array<uint32_t, 2>> removed_lines(std::string_view before, std::string_view after) {
  const Lines old_lines(before);
  const Lines new_lines(after);
  // Strip the common prefix and suffix first, so that among identical lines the ones at the edit count as removed.
  uint32_t first = 1;
  uint32_t old_last = old_lines.count();
  uint32_t new_last = new_lines.count();
  while (first <= std::min(old_last, new_last) && old_lines[first] == new_lines[first]) ++first;
  for (; first <= std::min(old_last, new_last) && old_lines[old_last] == new_lines[new_last]; --old_last) --new_last;

  std::unordered_map<std::string_view, size_t> unmatched;
  for (uint32_t line = first; line <= new_last; ++line) ++unmatched[new_lines[line]];
  std::vector<std::array<uint32_t, 2>> runs;
  for (uint32_t line = first; line <= old_last; ++line) {
    if (const auto found = unmatched.find(old_lines[line]); found != unmatched.end() && found->second > 0) {
      --found->second;
    } else if (!runs.empty() && runs.back()[1] + 1 == line) {
      runs.back()[1] = line;
    } else {
      runs.push_back({line, line});
    }
  }
  return runs;
}

}  // namespace silica::notes
