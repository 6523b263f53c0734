#include "search/report/parts.hpp"

#include <re2/re2.h>

#include <map>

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

bool is_heading(std::string_view line) {
  return line.starts_with("##") || (line.starts_with("**") && (line.ends_with("**") || line.ends_with("**:")));
}

bool is_template_line(std::string_view line, WordCounts words, bool is_fenced) {
  constexpr size_t k_longest_heading = 10;
  constexpr size_t k_longest_label = 3;
  constexpr size_t k_longest_version_line = 7;
  static const RE2 k_version(R"([-*|+ ]*(?:[\w ./*()-]+(?:[:|@]|==|=>)[\s*|`]*|[\w./-]+ +)[v^~]?\d+\.\d+[^,;]*)");
  static const RE2 k_identifier(R"([A-Za-z]_[A-Za-z]|\b[a-z]{2,}[A-Z][a-z]|\w\(\))");
  static const RE2 k_environment(R"((?i)^[-*|+ ]*(?:\w+ )?(?:os|system|platform|browser|version)(?:\W*:| \S*\d))");
  if (words.all <= k_longest_version_line &&
      (RE2::FullMatch(line, k_version) || RE2::PartialMatch(line, k_environment)))
    return true;
  if (line.starts_with("Traceback (") || contains(line, "(node:internal/") || line.starts_with("at node:")) return true;
  if (is_fenced) return false;
  const bool is_box = line.size() > 5 && line.substr(1, 2) == " [" && line[4] == ']';
  const bool is_label = words.all <= (line.ends_with(':') ? k_longest_label : 1) && words.plain == words.all &&
                        is_upper(line.front()) && std::ranges::count_if(line, is_upper) <= std::ssize(split(line, ' '));
  // No template knows the project's identifiers, so a line with one was written by the reporter.
  return ((is_heading(line) && words.all <= k_longest_heading) || is_box || is_label) &&
         !RE2::PartialMatch(line, k_identifier);
}

/// A body that was pasted without its title begins with the template, and a build's output with its command.
bool may_be_title(std::string_view line, ReportPart part) {
  constexpr size_t k_longest_template_heading = 4;
  if (part == k_code_part && contains(std::string_view("#$>"), line.front()))
    return count_plain_words(line).plain > 1 && line.front() == '#';
  return part != k_template_part || (is_heading(line) && count_plain_words(line).plain > k_longest_template_heading);
}

ReportPart part_of_line(std::string_view line, bool is_fenced) {
  constexpr size_t k_shortest_sentence = 3;
  constexpr size_t k_sure_sentence = 10;
  static const RE2 k_trouble(R"((?i)err|fail|panic|exception|fatal|warn|cannot|invalid|^\S+\.\w+:\d+)");
  static const RE2 k_timed(R"(^\S*\s?\S*[\sT\[-]+\d\d:\d\d:\d\d)");
  // Most lines of a log only say that all is well.
  if (is_diagnostic(line) || RE2::PartialMatch(line, k_timed))
    return RE2::PartialMatch(line, k_trouble) ? k_error_part : k_template_part;
  const WordCounts words = count_plain_words(line);
  if (is_template_line(line, words, is_fenced)) return k_template_part;
  if (is_fenced) return k_code_part;
  const bool reads_as_prose = words.plain >= k_shortest_sentence && 5 * words.plain >= 3 * words.all && !is_code(line);
  return reads_as_prose || words.plain >= k_sure_sentence ? k_prose_part : k_code_part;
}

bool is_question(std::string_view text) {
  const std::string first = ascii_lower(text.substr(0, text.find_first_of(" '")));
  const bool is_denial = text.substr(first.size()).starts_with(" not ") || text.substr(first.size()).starts_with("'t");
  return text.ends_with('?') || text.ends_with("？") ||
         (has_word("are can do does how is what where which who why", first) && !is_denial);
}

/// Returns the lines that are frames and nothing else. A sentence or a log's line may name a place too.
std::map<uint32_t, ReportPart> rows_of_trace(const Lines& lines, const std::vector<TraceFrame>& frames) {
  constexpr size_t k_most_words_in_frame = 6;
  std::map<uint32_t, ReportPart> rows;
  for (const TraceFrame& frame : frames) {
    if (count_plain_words(lines[frame.row]).plain > (frame.function.empty() ? 1 : k_most_words_in_frame)) continue;
    const ReportPart part = is_in_runtime(frame) ? k_template_part : k_trace_part;
    rows[frame.row] = part;
    if (!frame.source.empty() && !is_diagnostic(frame.source)) rows[frame.row + 1] = part;
    // Go and Rust put the function on the line before.
    if (!frame.function.empty() && !contains(lines[frame.row], frame.function)) rows[frame.row - 1] = part;
  }
  return rows;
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
  if (may_be_typed && (is_question(trim(query)) || quoted > 0)) return false;
  return 2 * quoted < query.size();
}

ReportParts::ReportParts(std::string_view text, const std::vector<TraceFrame>& frames)
    : parts_(text.size() + 1, k_template_part) {
  const Lines lines(text);
  const std::map<uint32_t, ReportPart> traced = rows_of_trace(lines, frames);
  bool is_fenced = false;
  for (uint32_t number = 1; number <= lines.count(); ++number) {
    const std::string_view line = trim(lines[number]);
    if (line.empty()) continue;
    const bool is_fence = line.starts_with("```") || line.starts_with("~~~");
    if (is_fence && !contains(line.substr(std::min(line.find_first_not_of("`~"), line.size())), '`')) {
      is_fenced = !is_fenced;
      continue;
    }
    mark(lines.range(number, number), traced.contains(number) ? traced.at(number) : part_of_line(line, is_fenced));
  }
  mark_comments(text);
  mark_title(text, lines);
  mark_addresses(text);
}

void ReportParts::mark(Range range, ReportPart part) {
  std::fill(parts_.begin() + range.begin, parts_.begin() + range.end, part);
}

/// The title is the first line that the reporter wrote, or its first sentence if it is a whole paragraph.
void ReportParts::mark_title(std::string_view text, const Lines& lines) {
  constexpr size_t k_longest_title = 200;
  for (uint32_t number = 1; number <= lines.count(); ++number) {
    const Range line = lines.range(number, number);
    const ReportPart part = at(line.begin);
    if (trim(lines[number]).empty()) continue;
    if (part == k_trace_part || (number > 1 && (part == k_code_part || part == k_error_part))) return;
    if (!may_be_title(trim(lines[number]), part)) continue;
    const std::string_view head = first_characters(line.of(text), k_longest_title);
    title_ = line;
    if (line.size() > head.size())
      title_.end = line.begin + static_cast<uint32_t>(std::min({head.find(". "), head.rfind(' '), head.size()}));
    mark(title_, k_title_part);
    return;
  }
}

void ReportParts::mark_comments(std::string_view text) {
  for (size_t begin = text.find("<!--"); begin != std::string_view::npos;) {
    const size_t end = text.find("-->", begin);
    if (end == std::string_view::npos) return;
    mark(Range::between(begin, end), k_template_part);
    begin = text.find("<!--", end);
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
