#pragma once

#include <cstddef>

namespace silica::extract {

/// Counts the glyphs of fonts that do not say what their codes mean. Such a code is read as ASCII, which is right for
/// old TeX fonts and wrong for a font that numbers its glyphs in the order of their use.
struct GuessedGlyphs {
  size_t known = 0;  ///< These are the page's other glyphs.
  size_t guessed = 0;
  size_t small_letters = 0;
  size_t small_vowels = 0;
  size_t capitals = 0;
  size_t capital_vowels = 0;
  size_t digits = 0;

  void add(char32_t code);
  GuessedGlyphs& operator+=(const GuessedGlyphs& other);

  bool are_most() const { return guessed > known; }
  /// Whether the guesses read like neither words nor numbers.
  bool are_gibberish() const;
};

}  // namespace silica::extract
