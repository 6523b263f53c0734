#include "search/query/quotations.hpp"

#include <array>

#include "search/query/line_kinds.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::search {
namespace {

using namespace std::string_view_literals;

/// A query with more words than this outside its quotes is a pasted text. Its writer quoted labels and values, and
/// only a longer quotation, such as an error message, is worth looking for as it stands.
constexpr size_t k_max_typed_words = 40;
constexpr size_t k_min_pasted_phrase_words = 4;

std::vector<Range> quotation_marks(std::string_view text, Range range) {
  std::vector<Range> marks;
  for (size_t at = range.begin; at < range.end;) {
    const size_t begin = at;
    if (contains(std::u32string_view(U"\"“”„«»「」"), next_character(text, at)))
      marks.push_back(Range::between(begin, at));
  }
  return marks;
}

/// Returns the line with each quotation emptied, so that only what surrounds them is judged.
std::string without_quoted_text(std::string_view text, Range line, const std::vector<Range>& marks) {
  std::string outside;
  uint32_t copied = line.begin;
  for (size_t i = 0; i + 1 < marks.size(); i += 2) {
    outside += str_cat(Range{copied, marks[i].begin}.of(text), "\"\"");
    copied = marks[i + 1].end;
  }
  return outside += Range{copied, line.end}.of(text);
}

/// No list of signs covers every language and log, so among several lines only a sentence may quote. It has a word
/// in lower case, is no `key: value`, and has none of the symbols that prose does without.
bool is_sentence(std::string_view line) {
  if (line.find_first_not_of("\" .,;?!") == std::string_view::npos) return true;
  const bool is_key = line.substr(0, line.find(' ')).ends_with(':') || line.starts_with("- ");
  const bool has_capitals_only = std::ranges::any_of(line, is_upper) && std::ranges::none_of(line, is_lower);
  return !(is_key && std::ranges::count(line, ' ') < 3) && !has_capitals_only && !contains(line, "::") &&
         line.find_first_of("#$*<=>@[\\]^|~") == std::string_view::npos;
}

/// Returns the marks on the lines that are not pasted from a program or its output.
std::vector<Range> marks_in_prose(std::string_view text) {
  std::vector<Range> kept;
  const Lines lines(text);
  bool is_fenced = false;
  for (uint32_t number = 1; number <= lines.count(); ++number) {
    const std::string_view line = lines[number];
    if (trim_left(line).starts_with("```") || trim_left(line).starts_with("~~~")) is_fenced = !is_fenced;
    // An indented line may go on with a quotation that an earlier line began.
    const bool is_indented =
        number > 1 && lines.count() > 2 && (line.starts_with("  ") || line.starts_with('\t')) && kept.size() % 2 == 0;
    if (is_fenced || is_indented || contains(line, "\"\"\"")) continue;
    const std::vector<Range> marks = quotation_marks(text, lines.range(number, number));
    const std::string outside = without_quoted_text(text, lines.range(number, number), marks);
    if (is_code(trim(outside)) || is_diagnostic(trim(outside))) continue;
    if (lines.count() == 1 || marks.size() % 2 == 1 || is_sentence(trim(outside)))
      kept.insert(kept.end(), marks.begin(), marks.end());
  }
  return kept;
}

bool begins_json_value(std::string_view text) {
  return !text.empty() && (is_digit(text.front()) || contains("\"[{-"sv, text.front()) || text.starts_with("true") ||
                           text.starts_with("false") || text.starts_with("null"));
}

/// Whether the characters around a pair of plain marks make it a string literal, a key or a command's argument.
bool is_literal(std::string_view before, std::string_view after) {
  before = before.substr(before.rfind('\n') + 1);
  if (std::ranges::count(before, '`') % 2 == 1) return true;
  const std::string_view word = trim_right(before).substr(trim_right(before).rfind(' ') + 1);
  const bool is_attached = !before.empty() && (is_word_char(before.back()) || contains("=\\@"sv, before.back()));
  // A bracket that follows a name is a call's, and any other is an aside in a sentence.
  const size_t bracket = before.find_last_of("([])");
  const bool is_argument = bracket != std::string_view::npos && contains("(["sv, before[bracket]) && bracket > 0 &&
                           (is_word_char(before[bracket - 1]) || contains(")]"sv, before[bracket - 1]));
  const bool is_list_item =
      bracket != std::string_view::npos && before[bracket] == '[' && (after.starts_with(',') || word.ends_with(','));
  const bool is_option_value = word.size() > 1 && word.starts_with('-') && is_letter(word.back());
  const bool is_key = after.starts_with(':') && (trim(before).empty() || trim_right(before).ends_with(',')) &&
                      begins_json_value(trim_left(after.substr(1)));
  const bool is_value = word.ends_with("\":");
  return is_attached || is_argument || is_list_item || is_option_value || is_key || is_value;
}

size_t count_words(std::string_view text) {
  return split(collapse_spaces(text), ' ').size();
}

}  // namespace

std::vector<Range> find_quotations(std::string_view query) {
  // A query that is one quotation is meant as one, whatever is in it.
  const std::vector<Range> all = quotation_marks(query, Range::between(0, query.size()));
  if (all.size() == 2 && trim(query.substr(0, all[0].begin)).empty() && trim(query.substr(all[1].end)).empty())
    return {{all[0].end, all[1].begin}};

  const std::vector<Range> marks = marks_in_prose(query);
  std::vector<Range> quotations;
  size_t unquoted_words = count_words(query);
  for (size_t i = 0; i + 1 < marks.size(); i += 2) {
    const Range quoted{marks[i].end, marks[i + 1].begin};
    if (query[marks[i].begin] == '"' && is_literal(query.substr(0, marks[i].begin), query.substr(marks[i + 1].end)))
      continue;
    // Two stray marks in different paragraphs enclose no phrase.
    if (contains(quoted.of(query), "\n\n")) continue;
    quotations.push_back(quoted);
    unquoted_words -= std::min(unquoted_words, count_words(quoted.of(query)));
  }
  if (unquoted_words > k_max_typed_words)
    std::erase_if(quotations, [&](Range quoted) { return count_words(quoted.of(query)) < k_min_pasted_phrase_words; });
  return quotations;
}

}  // namespace silica::search
