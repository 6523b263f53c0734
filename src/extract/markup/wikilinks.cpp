#include "extract/markup/wikilinks.hpp"

#include "util/strings.hpp"

namespace silica::extract {
namespace {

/// Parses the wikilink at `at`, and returns the offset at which to continue scanning.
size_t take_wikilink(std::string_view prose, size_t at, std::vector<FoundLink>& links) {
  const size_t end = prose.find_first_of("[]\n", at + 2);
  if (end == std::string_view::npos || prose.substr(end, 2) != "]]" || (at > 0 && prose[at - 1] == '\\')) return at + 1;
  std::string_view target = prose.substr(at + 2, end - at - 2);
  target = target.substr(0, target.find_first_of("|#"));
  if (target.ends_with('\\')) target.remove_suffix(1);  // In a table, the bar is escaped.
  target = trim(target);
  if (!target.empty() && !target.starts_with('^')) links.push_back({at, std::string(target), k_wikilink});
  return end + 2;
}

bool mentions_decision(std::string_view prose, size_t at) {
  const std::string_view rest = prose.substr(at);
  // An ADR number inside a path or a file name is not a mention.
  const bool stands_alone = at == 0 || !(is_word_char(prose[at - 1]) || prose[at - 1] == '/');
  return stands_alone && rest.starts_with("ADR-") && rest.size() >= 8 &&
         std::ranges::all_of(rest.substr(4, 4), is_digit) &&
         (rest.size() == 8 || !(is_word_char(rest[8]) || rest[8] == '-'));
}

}  // namespace

void find_wikilinks(std::string_view prose, std::vector<FoundLink>& links) {
  for (size_t at = 0; at + 1 < prose.size();) {
    if (prose[at] == '[' && prose[at + 1] == '[') {
      at = take_wikilink(prose, at, links);
      continue;
    }
    if (prose[at] == 'A' && mentions_decision(prose, at))
      links.push_back({at, std::string(prose.substr(at, 8)), k_decision_mention});
    ++at;
  }
}

}  // namespace silica::extract
