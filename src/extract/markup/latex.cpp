#include "extract/markup/latex.hpp"

#include <array>
#include <set>

#include "analysis/unicode.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::extract {
namespace {

constexpr std::array<std::string_view, 7> k_sectioning{"part",          "chapter",   "section",   "subsection",
                                                       "subsubsection", "paragraph", "frametitle"};

using NamedLetter = std::pair<std::string_view, std::string_view>;
constexpr NamedLetter k_letters[] = {{"ss", "ß"}, {"ae", "æ"}, {"AE", "Æ"}, {"oe", "œ"}, {"OE", "Œ"}, {"aa", "å"},
                                     {"AA", "Å"}, {"o", "ø"},  {"O", "Ø"},  {"l", "ł"},  {"L", "Ł"}};

void skip_past(std::string_view& text, std::string_view end) {
  text.remove_prefix(contains(text, end) ? text.find(end) + end.size() : text.size());
}

/// Takes the name after a backslash: letters, or one other character.
std::string_view take_command(std::string_view& text) {
  const auto letters = static_cast<size_t>(std::ranges::find_if_not(text, is_letter) - text.begin());
  const std::string_view name = text.substr(0, std::max<size_t>(letters, 1));
  text.remove_prefix(name.size());
  return name;
}

/// Takes an argument in these brackets and returns what it holds. If there is none, nothing is taken.
std::string_view take_argument(std::string_view& text, char open = '{', char close = '}') {
  // The limit keeps the time linear where brackets are never closed.
  constexpr size_t k_longest = 2000;
  const std::string_view rest = trim_left(text.substr(0, k_longest));
  size_t depth = 0;
  for (size_t at = 0; at < rest.size() && rest[0] == open; at += rest[at] == '\\' ? 2 : 1) {
    if (rest[at] == open) ++depth;
    if (rest[at] != close || --depth > 0) continue;
    text.remove_prefix(static_cast<size_t>(rest.data() - text.data()) + at + 1);
    return rest.substr(1, at - 1);
  }
  return {};
}

/// Returns a title as it is printed, as far as that is known without running TeX.
std::string printed_title(std::string_view source) {
  constexpr std::string_view k_accents = "`'^~\"=.cHvurk";
  constexpr std::u32string_view k_marks =
      U"\u0300\u0301\u0302\u0303\u0308\u0304\u0307\u0327\u030B\u030C\u0306\u030A\u0328";
  std::string title;
  char32_t accent = 0;
  while (!source.empty()) {
    const char c = source[0];
    source.remove_prefix(1);
    if (c == '%') skip_past(source, "\n");
    if (c == '%' || c == '{' || c == '}') continue;
    if (c != '\\') {
      title += c == '~' ? ' ' : c;
      if (const char32_t mark = std::exchange(accent, 0); mark != 0 && is_letter(c)) append_utf8(title, mark);
      continue;
    }
    const std::string_view name = take_command(source);
    if (name.empty()) break;
    if (has_word("label index footnote thanks texorpdfstring", name)) {
      take_argument(source);
    } else if (name.size() == 1 && contains(k_accents, name[0])) {
      accent = k_marks[k_accents.find(name[0])];
      source = trim_left(source);
    } else if (const auto* letter = std::ranges::find(k_letters, name, &NamedLetter::first);
               letter != std::end(k_letters)) {
      title += letter->second;
      source = trim_left(source);
    } else if (!is_letter(name[0])) {
      title += contains(std::string_view("\\,;"), name[0]) ? " " : name;
    } else if (!has_word("protect em bf it tt sc rm", name) && (!source.starts_with('{') || source.starts_with("{}"))) {
      title += name;  // A command without an argument is a word, such as \LaTeX.
    }
  }
  return analysis::composed(repair_utf8(title));
}

/// Passes over text that TeX does not run where it stands.
void skip_inert_text(std::string_view command, std::string_view& text) {
  if (command == "verb" && !text.empty()) {
    const std::string_view mark = text.substr(text.starts_with('*') && text.size() > 1 ? 1 : 0, 1);
    skip_past(text, mark);
    if (const size_t end = text.find_first_of(str_cat(mark, '\n')); end != std::string_view::npos)
      text.remove_prefix(end + 1);
  } else if (command == "let") {
    // Its two commands are named and not run.
    for (int named = 0; named < 2 && text.find('\\') < 3; ++named) {
      skip_past(text, "\\");
      take_command(text);
    }
  } else if (has_word("url href", command)) {
    take_argument(text);
  } else if (command == "iffalse") {
    for (size_t depth = 1; depth > 0 && !text.empty();) {
      skip_past(text, "\\");
      const std::string_view name = take_command(text);
      if (name.starts_with("if") && !has_word("iff ifthenelse", name)) ++depth;
      if (name == "fi" || (name == "else" && depth == 1)) --depth;
    }
  } else if (command == "begin") {
    const std::string_view name = take_argument(text);
    if (has_word("verbatim verbatim* Verbatim lstlisting minted comment filecontents filecontents*", name))
      skip_past(text, str_cat("\\end{", name, '}'));
  }
}

}  // namespace

void analyse_latex(Document& document) {
  const Lines lines(document.text);
  std::set<uint32_t> ranks;
  for (std::string_view text = document.text; !text.empty();) {
    const size_t at = text.find_first_of("\\%");
    if (at == std::string_view::npos) break;
    const bool is_comment = text[at] == '%';
    text.remove_prefix(at + 1);
    if (is_comment) {
      skip_past(text, "\n");
      continue;
    }
    const size_t offset = document.text.size() - text.size() - 1;
    const std::string_view command = take_command(text);
    const auto rank = static_cast<uint32_t>(std::ranges::find(k_sectioning, command) - k_sectioning.begin());
    if (rank == k_sectioning.size()) {
      skip_inert_text(command, text);
      continue;
    }
    if (text.starts_with('*')) text.remove_prefix(1);
    take_argument(text, '[', ']');
    const std::string_view source = take_argument(text);
    const std::string title = printed_title(source);
    const uint32_t line = lines.line_at(offset);
    const bool is_in_macro = contains(replace_all(source, "\\#", ""), '#');
    if (trim(title).empty() || is_in_macro || (!document.sections.empty() && document.sections.back().line == line))
      continue;
    document.sections.push_back({title, SectionKind::heading, rank, line});
    ranks.insert(rank);
  }
  for (Section& section : document.sections)
    section.level = static_cast<uint32_t>(std::distance(ranks.begin(), ranks.find(section.level))) + 1;
  close_sections(document.sections, document.text);
}

}  // namespace silica::extract
