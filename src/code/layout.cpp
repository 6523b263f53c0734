#include "code/layout.hpp"

#include "code/preprocess.hpp"
#include "util/strings.hpp"

namespace silica::code {
namespace {

bool is_closing_bracket(char c) {
  return c == ')' || c == ']' || c == '}';
}

bool is_block_end(std::string_view code) {
  return is_closing_bracket(code.front()) || has_word("end fi done esac", leading_word(code));
}

bool is_directive(std::string_view line) {
  line = trim_left(line);
  return line.starts_with("<?php") ||
         (line.starts_with('#') &&
          has_word("if ifdef ifndef elif elseif else endif define undef include pragma error region endregion",
                   leading_word(trim_left(line.substr(1)))));
}

/// Fills the literals that open and close within `line` with quotes.
void hide_short_literals(std::string& code, Range line) {
  for (uint32_t at = line.begin; at < line.end; ++at) {
    const char quote = code[at];
    if (quote != '"' && quote != '\'' && quote != '`') continue;
    // `x'` is a name, and `&'a` and `<'a>` are lifetimes.
    if (quote == '\'' && at > 0 && (is_word_char(code[at - 1]) || code[at - 1] == '&' || code[at - 1] == '<')) continue;
    uint32_t end = at + 1;
    while (end < line.end && code[end] != quote) end += code[end] == '\\' ? 2 : 1;
    if (end >= line.end) continue;
    std::fill(code.begin() + at, code.begin() + end + 1, '"');
    at = end;
  }
}

/// Blanks the comments within an error, where the parser may have taken them for code.
void blank_comments(const Language& language, std::string& text, Range error) {
  const std::string_view mark = has_word("bash elixir julia python ruby", language.name) ? "# "
                                : has_word("haskell lua", language.name)                 ? "-- "
                                                                                         : "//";
  bool is_quoted = false;
  for (size_t at = error.begin; at < std::min<size_t>(error.end, text.size()); ++at) {
    const std::string_view rest = std::string_view(text).substr(at);
    if (rest[0] == '\\') ++at;
    if (rest[0] == '"' || rest[0] == '\n') is_quoted = rest[0] == '"' && !is_quoted;
    const bool is_block = mark == "//" && rest.starts_with("/*");
    if (is_quoted || (at > 0 && !is_space(text[at - 1])) || !(is_block || rest.starts_with(mark))) continue;
    const size_t end = rest.find(is_block ? "*/" : "\n", 2);
    if (end == std::string_view::npos) return;
    blank(text, at, at + end + (is_block ? 2 : 0));
  }
}

}  // namespace

std::string_view leading_word(std::string_view text) {
  return {text.begin(), std::ranges::find_if_not(text, is_word_char)};
}

Layout::Layout(const Language& language, std::string_view text, const ParsedSymbols& parsed)
    : lines_(text),
      bare_(text),
      rows_(lines_.count() + 2),
      needs_semicolons_(has_word("c cpp csharp java rust", language.name)) {
  for (const Range comment : parsed.comments) blank(bare_, comment.begin, comment.end);
  for (const Range error : merged(parsed.errors)) blank_comments(language, bare_, error);
  bool in_directive = false;
  for (uint32_t line = 1; line <= lines_.count(); ++line) {
    if (!in_directive && !is_directive(lines_[line])) continue;
    const Range bytes = lines_.range(line, line);
    blank(bare_, bytes.begin, bytes.end);
    if (!in_directive) directives_.push_back(bytes);
    directives_.back().end = bytes.end;
    in_directive = lines_[line].ends_with('\\');
  }
  code_ = bare_;
  for (const Range literal : parsed.long_literals) {
    std::replace_if(
        code_.begin() + literal.begin, code_.begin() + literal.end, [](char c) { return !is_space(c); }, '"');
    // A literal's lines continue the line that opens it, however they are indented.
    for (uint32_t line = lines_.line_at(literal.begin) + 1; line <= lines_.line_at(literal.end - 1); ++line)
      rows_[line].indent = UINT32_MAX;
  }
  int depth = 0;
  for (uint32_t line = 1; line <= lines_.count(); ++line) {
    constexpr uint32_t k_tab_width = 8;
    const Range bytes = lines_.range(line, line);
    hide_short_literals(code_, bytes);
    Row& row = rows_[line];
    row.least_depth = depth;
    for (uint32_t at = bytes.begin; row.indent != UINT32_MAX && at < bytes.end && is_space(text[at]); ++at)
      row.indent += text[at] == '\t' ? k_tab_width : 1;
    for (const char c : bytes.of(code_)) {
      if (c == '(' || c == '[' || c == '{') ++depth;
      if (is_closing_bracket(c)) row.least_depth = std::min(row.least_depth, --depth);
    }
    rows_[line + 1].depth = depth;
    is_balanced_ &= depth >= 0;
  }
  is_balanced_ &= depth == 0;
}

std::string_view Layout::code(uint32_t line) const {
  return trim(lines_.range(line, line).of(code_));
}

Range Layout::range(uint32_t first, uint32_t last) const {
  const Range bytes = lines_.range(first, last);
  const std::string_view rest = trim_left(bytes.of(code_));
  const size_t begin = bytes.end - rest.size();
  return Range::between(begin, begin + trim_right(rest).size());
}

std::vector<Construct> Layout::children(const Construct& construct) const {
  return construct.has_body() ? constructs(construct.body_first, construct.body_last) : std::vector<Construct>{};
}

std::vector<Construct> Layout::constructs(uint32_t first, uint32_t last) const {
  std::vector<Construct> found;
  for (uint32_t line = first; line <= last; ++line) {
    if (code(line).empty()) continue;
    if (found.empty() || !continues(found.back(), line)) found.push_back({line});
    found.back().last = line;
  }
  for (Construct& construct : found) find_body(construct);
  return found;
}

bool Layout::continues(const Construct& construct, uint32_t line) const {
  const Row& start = rows_[construct.first];
  const Row& row = rows_[line];
  const std::string_view text = code(line);
  const std::string_view previous = code(construct.last);
  if (is_balanced_ && row.depth > start.depth) return true;
  if (needs_semicolons_ && is_balanced_) {
    const bool is_label = previous.ends_with(':') && !contains(previous, ')');
    const bool has_ended = previous.ends_with(';') || previous.ends_with('}') || is_label;
    return !has_ended || contains(std::string_view(";,"), text.front()) ||
           (text.front() == '{' && previous.ends_with('}')) || has_word("else catch finally", leading_word(text));
  }
  if (row.indent != start.indent) return row.indent > start.indent;
  if (is_closing_bracket(text.front())) return row.depth > start.depth || construct.last > construct.first;
  if (is_block_end(text) || contains(std::string_view("{.:|=>"), text.front()) ||
      has_word("else elif elsif elseif catch except finally rescue ensure when where then do", leading_word(text)))
    return true;
  // Kotlin's primary constructor may stand below the name of its class.
  if (contains(text, "constructor(") && contains(previous, "class ") && !contains(previous, '{')) return true;
  const bool follows_decorator = previous.starts_with('@') || previous.starts_with("#[") ||
                                 (previous == ")" && code(construct.first).starts_with('@'));
  return follows_decorator && (!contains(previous.substr(0, previous.find('(')), ' ')) && !previous.ends_with('}');
}

void Layout::find_body(Construct& construct) const {
  const Row& start = rows_[construct.first];
  uint32_t last = construct.last;
  if (last == construct.first) return;
  const bool is_closed = is_block_end(code(last)) && rows_[last].indent <= start.indent;
  uint32_t opener = is_closed ? --last : last;
  if (is_closed && is_balanced_ && is_closing_bracket(code(construct.last).front())) {
    while (opener > construct.first && rows_[opener].least_depth >= rows_[construct.last].depth) --opener;
  } else {
    if (needs_semicolons_ && !is_closed) return;
    while (opener > construct.first && (rows_[opener].indent > start.indent || code(opener).empty())) --opener;
    // Parameters and bases may run on below the head's first line.
    while (opener < last && !code(opener).ends_with('{') &&
           (rows_[opener + 1].depth > start.depth || has_word("extends with", leading_word(code(opener + 1)))))
      ++opener;
  }
  if (opener >= last || range(opener + 1, last).size() == 0) return;
  construct.body_first = opener + 1;
  construct.body_last = last;
}

}  // namespace silica::code
