#include "search/report/parts.hpp"

#include <re2/re2.h>

#include <set>

#include "search/query/line_kinds.hpp"
#include "search/query/quotations.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::search {
namespace {

struct WordCounts {
  size_t all = 0;
  size_t plain = 0;  ///< These have only letters, apart from the punctuation around them.
};

WordCounts count_plain_words(std::string_view line) {
  WordCounts counts;
  const std::string spaced = collapse_spaces(line);
  for (std::string_view word : split(spaced, ' ')) {
    while (!word.empty() && contains(std::string_view(".,;:?!)\"*"), word.back())) word.remove_suffix(1);
    while (!word.empty() && contains(std::string_view("(\"*"), word.front())) word.remove_prefix(1);
    const auto is_plain = [](char c) { return is_letter(c) || !is_ascii(c) || c == '\'' || c == '-'; };
    // Scripts without spaces have about a word in two letters, which are six bytes.
    const size_t words = 1 + static_cast<size_t>(std::ranges::count_if(word, std::not_fn(is_ascii))) / 6;
    counts.all += words;
    counts.plain += !word.empty() && std::ranges::all_of(word, is_plain) ? words : 0;
  }
  return counts;
}

bool is_template_line(std::string_view line, WordCounts words, bool is_fenced) {
  constexpr size_t k_longest_heading = 10;
  constexpr size_t k_longest_label = 3;
  constexpr size_t k_longest_version_line = 7;
  static const RE2 k_version(R"(^[-*|+ ]*[\w ./*()-]+(?:[:|@ ]|==|=>)[\s*|`]*[v^~]?\d+\.\d+[^,;]*$)");
  if (words.all <= k_longest_version_line && std::ranges::any_of(line, is_digit) && RE2::FullMatch(line, k_version))
    return true;
  if (line.starts_with("Traceback (")) return true;
  if (is_fenced) return false;
  const bool is_heading =
      line.starts_with("##") ||
      (line.starts_with("**") && contains(line.substr(line.size() - std::min<size_t>(line.size(), 3)), "**"));
  const bool is_box = line.size() > 5 && line.substr(1, 2) == " [" && line[4] == ']';
  const bool is_label = words.all <= k_longest_label && words.plain == words.all && is_upper(line.front()) &&
                        !line.ends_with('.') && std::ranges::count_if(line, is_upper) <= std::ssize(split(line, ' '));
  return (is_heading && words.all <= k_longest_heading) || is_box || is_label;
}

ReportPart part_of_line(std::string_view line, bool is_fenced) {
  constexpr size_t k_shortest_sentence = 3;
  constexpr size_t k_sure_sentence = 10;
  if (is_diagnostic(line)) return k_error_part;
  const WordCounts words = count_plain_words(line);
  if (is_template_line(line, words, is_fenced)) return k_template_part;
  if (is_fenced) return k_code_part;
  const bool reads_as_prose = words.plain >= k_shortest_sentence && 5 * words.plain >= 3 * words.all && !is_code(line);
  return reads_as_prose || words.plain >= k_sure_sentence ? k_prose_part : k_code_part;
}

bool is_question(std::string_view text) {
  return text.ends_with('?') || text.ends_with("？") ||
         has_word("how what where which who why", ascii_lower(text.substr(0, text.find_first_of(" '"))));
}

}  // namespace

bool is_report(std::string_view query) {
  constexpr size_t k_least_words = 16;
  constexpr size_t k_most_typed_words = 60;
  const bool has_lines = contains(trim(query), '\n');
  const size_t words = count_plain_words(query).all;
  if (has_lines && !parse_trace(query).empty()) return true;
  if (words < (has_lines ? k_least_words * 3 / 4 : k_least_words)) return false;
  size_t quoted = 0;
  for (const Range quotation : find_quotations(query)) quoted += quotation.size();
  // Somebody who types a quotation, or quotes a long passage, is looking for those very words.
  const bool may_be_typed = words <= k_most_typed_words && count_newlines(trim(query)) < 2;
  if (may_be_typed && (is_question(trim(query)) || (quoted > 0 && !has_lines))) return false;
  return 2 * quoted < query.size();
}

ReportParts::ReportParts(std::string_view text, const std::vector<TraceFrame>& frames)
    : parts_(text.size() + 1, k_template_part) {
  std::set<uint32_t> traced;
  for (const TraceFrame& frame : frames) {
    traced.insert(frame.row);
    if (!frame.source.empty()) traced.insert(frame.row + 1);
  }
  const Lines lines(text);
  bool is_fenced = false;
  bool is_first = true;
  for (uint32_t number = 1; number <= lines.count(); ++number) {
    const std::string_view line = trim(lines[number]);
    if (line.empty()) continue;
    const bool may_be_title = std::exchange(is_first, false);
    const bool is_fence = line.starts_with("```") || line.starts_with("~~~");
    if (is_fence && !contains(line.substr(std::min(line.find_first_not_of("`~"), line.size())), '`')) {
      is_fenced = !is_fenced;
      continue;
    }
    const Range range = lines.range(number, number);
    const bool is_frame = traced.contains(number) && count_plain_words(line).plain < 8;
    mark(range, is_frame ? k_trace_part : part_of_line(line, is_fenced));
    if (may_be_title && !is_frame && !line.starts_with("Traceback (")) mark_title(text, range);
  }
  mark_between(text, "<!--", "-->");
  mark_addresses(text);
}

void ReportParts::mark(Range range, ReportPart part) {
  std::fill(parts_.begin() + range.begin, parts_.begin() + range.end, part);
}

/// A report whose first line is a whole paragraph has its first sentence for a title.
void ReportParts::mark_title(std::string_view text, Range line) {
  constexpr size_t k_longest_title = 200;
  const std::string_view head = first_characters(line.of(text), k_longest_title);
  title_ = line;
  if (line.size() > head.size())
    title_.end = line.begin + static_cast<uint32_t>(std::min({head.find(". "), head.rfind(' '), head.size()}));
  mark(title_, k_title_part);
}

void ReportParts::mark_between(std::string_view text, std::string_view opening, std::string_view closing) {
  for (size_t begin = text.find(opening); begin != std::string_view::npos;) {
    const size_t end = text.find(closing, begin);
    if (end == std::string_view::npos) return;
    if (parts_[begin] != k_title_part) mark(Range::between(begin, end), k_template_part);
    begin = text.find(opening, end);
  }
}

/// The last name of an address may be a file or a symbol, and so stays.
void ReportParts::mark_addresses(std::string_view text) {
  for (size_t at = text.find("://"); at != std::string_view::npos; at = text.find("://", at + 1)) {
    size_t begin = at;
    while (begin > 0 && is_letter(text[begin - 1])) --begin;
    const size_t end = std::min(text.find_first_of(" \t\n)>\"'", at), text.size());
    const size_t last_slash = text.substr(0, end).rfind('/');
    if (parts_[at] == k_prose_part || parts_[at] == k_code_part)
      mark(Range::between(begin, last_slash > at + 2 ? last_slash : end), k_template_part);
  }
}

}  // namespace silica::search
