#include "apps/hooks/prompts.hpp"

#include "util/strings.hpp"

namespace silica::hooks {
namespace {

/// Strips sentence punctuation from both ends of a word.
std::string_view bare(std::string_view word) {
  word.remove_prefix(std::min(word.size(), word.find_first_not_of("(\"'")));
  return word.substr(0, word.find_last_not_of(").,;:!?\"'") + 1);
}

bool is_identifier(std::string_view word) {
  if (has_word("e.g i.e and/or either/or read/write i/o github gitlab javascript typescript macos ios a.k.a u.s",
               ascii_lower(word)))
    return false;
  for (size_t i = 0; i + 1 < word.size(); ++i) {
    const char c = word[i];
    const char next = word[i + 1];
    const bool follows_dot = i > 0 && word[i - 1] == '.';
    const bool joins =
        (c == '_' || c == '/' || c == '\\') && (is_letter(next) || next == '_' || (i > 0 && is_letter(word[i - 1])));
    if (joins || (is_lower(c) && is_upper(next)) || (c == '.' && is_letter(next) && !follows_dot)) return true;
  }
  return word.size() > 1 && (word.ends_with('/') || word.starts_with('@'));
}

}  // namespace

bool is_question(std::string_view prompt) {
  constexpr std::string_view k_asking =
      "what what's where where's when why how which who whose explain describe find locate";
  constexpr size_t k_shortest = 12;
  const std::string text = ascii_lower(collapse_spaces(prompt));
  if (text.size() < k_shortest || text.starts_with('/') || text.starts_with('!')) return false;
  const std::vector<std::string_view> words = split(text, ' ');
  const auto asks = [&](std::string_view word) { return has_word(k_asking, bare(word)); };
  // "Can you commit this?" is a request.
  if (words.size() > 1 && words[1] == "you") return std::ranges::any_of(words, asks);
  return asks(words.front()) || text.ends_with('?') || text.ends_with("？") || text.ends_with("؟") ||
         (contains(text, '?') && std::ranges::any_of(words, asks));
}

bool names_identifier(std::string_view prompt) {
  if (contains(prompt, '`') || contains(prompt, "::") || contains(prompt, "#L") || contains(prompt, "()")) return true;
  const std::string text = collapse_spaces(prompt);
  return std::ranges::any_of(split(text, ' '), [](std::string_view word) { return is_identifier(bare(word)); });
}

}  // namespace silica::hooks
