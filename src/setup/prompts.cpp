#include "setup/prompts.hpp"

#include "base/strings.hpp"

namespace silica::setup {
namespace {

/// Without the punctuation of the sentence around it.
std::string_view bare(std::string_view word) {
  word.remove_prefix(std::min(word.size(), word.find_first_not_of("(\"'")));
  return word.substr(0, word.find_last_not_of(").,;:!?\"'") + 1);
}

bool is_identifier(std::string_view word) {
  if (has_word("e.g i.e and/or either/or i/o a.k.a u.s", ascii_lower(word))) return false;
  for (size_t i = 0; i + 1 < word.size(); ++i) {
    const char c = word[i];
    const char next = word[i + 1];
    const bool follows_dot = i > 0 && word[i - 1] == '.';
    const bool joins =
        (c == '_' || c == '/' || c == '\\') && (is_letter(next) || next == '_' || (i > 0 && is_letter(word[i - 1])));
    if (joins || (is_lower(c) && is_upper(next)) || (c == '.' && is_letter(next) && !follows_dot)) return true;
  }
  return word.size() > 1 && word.ends_with('/');
}

}  // namespace

bool is_question(std::string_view prompt) {
  constexpr std::string_view k_openers =
      "what what's where where's when why how which who whose does is are explain describe find show locate tell";
  const std::string text = ascii_lower(collapse_spaces(prompt));
  if (text.empty() || text.starts_with('/') || text.starts_with('!')) return false;
  return contains(text, '?') || has_text(text, "？") || has_text(text, "؟") ||
         has_word(k_openers, bare(split(text, ' ').front()));
}

bool names_identifier(std::string_view prompt) {
  if (contains(prompt, '`') || has_text(prompt, "::") || has_text(prompt, "#L")) return true;
  const std::string text = collapse_spaces(prompt);
  return std::ranges::any_of(split(text, ' '), [](std::string_view word) { return is_identifier(bare(word)); });
}

}  // namespace silica::setup
