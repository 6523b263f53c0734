#include "extract/markup/org.hpp"

#include "util/strings.hpp"

namespace silica::extract {
namespace {

/// Returns the states that a line such as `#+TODO: NEXT(n) | DONE` declares, with a space before each.
std::string declared_states(std::string_view line) {
  const size_t colon = line.find(':');
  if (!line.starts_with("#+") || !has_word("#+todo #+seq_todo #+typ_todo", ascii_lower(line.substr(0, colon))))
    return {};
  std::string states;
  for (const std::string_view word : split(line.substr(colon + 1), ' '))
    states += str_cat(' ', word.substr(0, word.find('(')));
  return states;
}

std::string_view headline_title(std::string_view text, std::string_view states) {
  text = trim(text);
  const std::string_view whole = text;
  if (const std::string_view first = text.substr(0, text.find(' ')); has_word(states, first))
    text = trim_left(text.substr(first.size()));
  if (text.size() >= 4 && text.starts_with("[#") && text[3] == ']') text = trim_left(text.substr(4));
  const size_t gap = text.find_last_of(" \t");
  if (gap != std::string_view::npos && text.size() > gap + 3 && text[gap + 1] == ':' && text.ends_with(':'))
    text = trim_right(text.substr(0, gap));
  return text.empty() ? whole : text;
}

}  // namespace

void analyse_org(Document& document) {
  const Lines lines(document.text);
  std::string states = "TODO DONE";
  for (uint32_t number = 1; number <= lines.count(); ++number) states += declared_states(lines[number]);
  // A headline ends any block, so Org has such lines in a block escaped with a comma.
  for (uint32_t number = 1; number <= lines.count(); ++number) {
    const std::string_view line = trim_right(lines[number]);
    const size_t stars = line.find_first_not_of('*');
    if (stars == 0 || stars >= k_max_title_length || line[stars] != ' ') continue;
    document.sections.push_back({std::string(headline_title(line.substr(stars), states)), SectionKind::heading,
                                 static_cast<uint32_t>(stars), number});
  }
  close_sections(document.sections, document.text);
}

}  // namespace silica::extract
