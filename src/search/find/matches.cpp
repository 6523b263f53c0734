#include "search/find/matches.hpp"

#include "document/source_lines.hpp"
#include "util/strings.hpp"

namespace silica::search {

namespace {

/// Whether the match is the name of the symbol, where its signature first has it.
bool names_symbol(std::string_view text, Range match, const Section& symbol) {
  const std::string_view name = symbol.name();
  if (!is_symbol(symbol.kind) || symbol.kind == SectionKind::impl || symbol.signature.end > text.size()) return false;
  const std::string_view signature = symbol.signature.of(text);
  for (size_t at = signature.find(name); at != std::string_view::npos; at = signature.find(name, at + 1)) {
    const Range place = Range::between(symbol.signature.begin + at, symbol.signature.begin + at + name.size());
    if (whole_words(text, place) == place) return place.overlaps(match);
  }
  return false;
}

}  // namespace

Match match_row(std::string_view text, Range match, uint32_t line, size_t context) {
  const Range own = line_around(text, match.begin);
  // An empty match has no mark, but the line is still cut around it.
  const Range mark{match.begin, std::max(match.end, std::min(match.begin + 1, own.end))};
  Match row{.source = show_line(text, own, line, {&mark, 1}, k_match_width)};
  if (match.size() == 0) row.source.marks.clear();
  Range other = own;
  for (uint32_t distance = 1; distance <= context && other.begin > 0; ++distance) {
    other = line_around(text, other.begin - 1);
    row.context.push_back(show_line(text, other, line - distance, {}, k_match_width));
  }
  std::ranges::reverse(row.context);
  other = own;
  for (uint32_t distance = 1; distance <= context && other.end + 1 < text.size(); ++distance) {
    other = line_around(text, other.end + 1);
    row.context.push_back(show_line(text, other, line + distance, {}, k_match_width));
  }
  return row;
}

void MatchCollector::feed(std::string_view text, bool is_last) {
  size_t counted = 0;
  for (auto match = pattern_.find(text, 0); match;
       match = pattern_.find(text, std::min(text.find('\n', match->end), text.size()) + 1)) {
    ++total_;
    if (rows_.size() == wanted_.rows && line_ > wanted_.after_line) continue;
    line_ += count_newlines(text.substr(counted, match->begin - counted));
    counted = match->begin;
    if (line_ <= wanted_.after_line) {
      ++passed_;
    } else if (rows_.size() < wanted_.rows) {
      rows_.push_back(match_row(text, *match, line_, wanted_.context));
      places_.push_back(*match);
    }
  }
  if (!is_last) line_ += count_newlines(text.substr(counted));
}

void MatchCollector::describe(std::string_view text, const std::vector<Section>& sections) {
  for (size_t i = 0; i < rows_.size(); ++i) {
    const Section* section = section_at(sections, rows_[i].source.line);
    if (section == nullptr) continue;
    rows_[i].section = section->title;
    if (names_symbol(text, places_[i], *section)) rows_[i].role = "definition";
  }
}

}  // namespace silica::search
