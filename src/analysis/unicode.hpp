#pragma once

#include <string>
#include <string_view>

namespace silica::analysis {

enum class CharacterClass {
  separator,
  lower,  ///< a small letter, or one of a script without case
  upper,
  digit,
  mark,       ///< an accent or the like, which belongs to the letter before it
  cjk,        ///< a letter of a script that puts no spaces between words, or joins particles to them
  invisible,  ///< a soft hyphen or a joiner, which does not end a word
};

CharacterClass classify(char32_t character);

/// Whether a whole word cannot begin or end beside this character: it is a letter, a digit, a mark or `_`.
bool is_word_character(char32_t character);

/// Appends the form under which a word is indexed: compatibility-normalised, case-folded, and without the marks that
/// people leave out when they type (Latin and Greek accents, Arabic and Hebrew vowels).
void append_folded(std::string& out, std::string_view word);

/// Returns the text in lower case and NFC, which is the same for any two spellings that differ only in case or
/// composition.
std::string lower_case(std::string_view text);

/// Returns the text in Unicode's composed form, NFC.
std::string composed(std::string_view text);

/// Returns the NFKC form of one character, which spells a ligature out.
std::string compatibility_form(char32_t character);

}  // namespace silica::analysis
