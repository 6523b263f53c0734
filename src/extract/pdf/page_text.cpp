#include "extract/pdf/page_text.hpp"

#include <unordered_set>

#include "analysis/unicode.hpp"
#include "util/lines.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::extract {
namespace {

constexpr std::string_view k_hyphen_in_cell = "-\u2028";

/// Returns the combining form of an accent that TeX typesets as a separate glyph before its letter, or 0.
char32_t combining_accent(char32_t c) {
  switch (c) {
    case U'´': return 0x0301;
    case U'ˆ': return 0x0302;
    case U'˜': return 0x0303;
    case U'¨': return 0x0308;
    case U'˚': return 0x030A;
    case U'ˇ': return 0x030C;
    default: return 0;
  }
}

/// Whether the accent before `at` was typed for an apostrophe, as in "don´t".
bool is_apostrophe(std::string_view line, size_t at) {
  constexpr std::string_view k_acute = "´";
  const std::string_view before = line.substr(0, at);
  if (!before.ends_with(k_acute) || at == k_acute.size() || !is_letter(line[at - k_acute.size() - 1])) return false;
  const std::string_view rest = line.substr(at, 3);
  const std::string ending(rest.begin(), std::ranges::find_if_not(rest, is_letter));
  return !ending.empty() && has_word("s t d m ll re ve", ascii_lower(ending));
}

std::string clean_line(std::string_view line) {
  std::string out;
  for (size_t at = 0; at < line.size();) {
    const char32_t c = next_character(line, at);
    const bool is_ligature = (c >= 0xFB00 && c <= 0xFB06) || c == U'ĳ' || c == U'Ĳ';
    const bool is_radical = c >= 0x2F00 && c <= 0x2FD5;  // Some fonts map Han characters to look-alike Kangxi radicals.
    const bool is_arabic_shape = (c >= 0xFB50 && c <= 0xFDFB) || (c >= 0xFE70 && c <= 0xFEFC);
    if (is_ligature || is_radical || is_arabic_shape) {
      out += analysis::compatibility_form(c);
    } else if (is_apostrophe(line, at)) {
      out += "’";
    } else if (combining_accent(c) != 0 && at < line.size() && is_letter(line[at])) {
      std::string accented(1, line[at++]);
      append_utf8(accented, combining_accent(c));
      out += analysis::composed(accented);
    } else if (c == 0xAD || c == 0x2010) {
      if (c == 0x2010 || trim(line.substr(at)).empty()) out += '-';
    } else if (c >= 0x202A && c <= 0x202E) {
      continue;  // The text is in logical order, and needs no direction marks.
    } else if (c < ' ' || (c >= 0x7F && c <= 0xA0)) {
      out += ' ';
    } else {
      append_utf8(out, c);
    }
  }
  return collapse_spaces(out);
}

bool is_cased_letter(char32_t c) {
  const analysis::CharacterClass type = analysis::classify(c);
  return type == analysis::CharacterClass::lower || type == analysis::CharacterClass::upper;
}

std::string_view leading_letters(std::string_view text) {
  size_t end = 0;
  for (size_t at = 0; at < text.size() && is_cased_letter(next_character(text, at));) end = at;
  return text.substr(0, end);
}

std::string_view trailing_letters(std::string_view text) {
  size_t begin = text.size();
  while (is_cased_letter(previous_character(text, begin))) {
    for (--begin; begin > 0 && is_continuation(text[begin]);) --begin;
  }
  return text.substr(begin);
}

/// The words and hyphenated compounds of a document, excluding the halves of words broken across lines.
class Vocabulary {
 public:
  void add(std::string_view page) {
    for (size_t at = 0; at < page.size();) {
      const std::string_view word = leading_letters(page.substr(at));
      if (word.empty()) {
        next_character(page, at);
        continue;
      }
      const bool is_second_half = page.substr(0, at).ends_with("-\n") || page.substr(0, at).ends_with(k_break_in_cell);
      at += word.size();
      if (is_second_half || page.substr(at).starts_with("-\n") || page.substr(at).starts_with(k_hyphen_in_cell))
        continue;
      words_.insert(analysis::lower_case(word));
      if (page.substr(at).starts_with('-'))
        words_.insert(analysis::lower_case(str_cat(word, '-', leading_letters(page.substr(at + 1)))));
    }
  }

  bool keeps_hyphen(std::string_view before, std::string_view after) const {
    if (has(str_cat(before, after))) return false;
    size_t at = 0;
    const bool case_changes =
        analysis::classify(next_character(after, at)) != analysis::classify(previous_character(before, before.size()));
    constexpr size_t k_max_affix_length = 3;
    const bool both_words =
        before.size() > k_max_affix_length && after.size() > k_max_affix_length && has(before) && has(after);
    return case_changes || both_words || has(str_cat(before, '-', after));
  }

 private:
  bool has(std::string_view word) const { return words_.contains(analysis::lower_case(word)); }

  std::unordered_set<std::string> words_;
};

/// Whether the halves make a URL, a path or a mail address.
bool is_address(std::string_view before, std::string_view after) {
  const std::string whole = str_cat(before, after);
  return whole.find_first_of("/@") != std::string::npos;
}

std::string rejoin(std::string_view page, const Vocabulary& vocabulary) {
  std::string out;
  for (size_t hyphen = page.find("-\n"); hyphen != std::string_view::npos; hyphen = page.find("-\n")) {
    out += page.substr(0, hyphen);
    page.remove_prefix(hyphen + 2);
    const std::string_view before = trailing_letters(out);
    const std::string_view after = leading_letters(page);
    // In "pre- and post-war" the hyphen ends its word.
    if (before.empty() || after.empty() || after == "and" || after == "und") {
      out += "-\n";
      continue;
    }
    const size_t end = page.find_first_of(" \n");
    const bool in_address = is_address(std::string_view(out).substr(out.find_last_of(" \n") + 1), page.substr(0, end));
    if (in_address || vocabulary.keeps_hyphen(before, after)) out += '-';
    if (page[end] == '\n') continue;
    out.append(page.substr(0, end)) += '\n';
    page.remove_prefix(end + 1);
  }
  return out.append(page);
}

std::string rejoin_in_cells(std::string_view page, const Vocabulary& vocabulary) {
  std::string out;
  for (size_t at = page.find(k_hyphen_in_cell); at != std::string_view::npos; at = page.find(k_hyphen_in_cell)) {
    out += page.substr(0, at);
    page.remove_prefix(at + k_hyphen_in_cell.size());
    const std::string_view before = trailing_letters(out);
    const std::string_view after = leading_letters(page);
    if (before.empty() || after.empty() || vocabulary.keeps_hyphen(before, after)) out += '-';
  }
  return out.append(page);
}

}  // namespace

std::string clean_page_text(std::string_view text) {
  std::string out;
  bool gap = false;
  while (!text.empty()) {
    const std::string line = clean_line(take_line(text));
    if (!line.empty()) out += str_cat(gap && !out.empty() ? "\n" : "", line, '\n');
    gap = line.empty();
  }
  return out;
}

void rejoin_hyphenated_words(std::vector<std::string>& pages) {
  Vocabulary vocabulary;
  for (const std::string& page : pages) vocabulary.add(page);
  for (std::string& page : pages) page = rejoin_in_cells(rejoin(page, vocabulary), vocabulary);
}

}  // namespace silica::extract
