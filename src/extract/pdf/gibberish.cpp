#include "extract/pdf/gibberish.hpp"

#include <string_view>

namespace silica::extract {

void GuessedGlyphs::add(char32_t code) {
  if (code == ' ') return;
  ++guessed;
  const size_t is_vowel = std::u32string_view(U"aeiouAEIOU").find(code) != std::u32string_view::npos ? 1 : 0;
  if (code >= 'a' && code <= 'z') {
    ++small_letters;
    small_vowels += is_vowel;
  } else if (code >= 'A' && code <= 'Z') {
    ++capitals;
    capital_vowels += is_vowel;
  } else if ((code >= '0' && code <= '9') || code == '.') {
    ++digits;
  }
}

GuessedGlyphs& GuessedGlyphs::operator+=(const GuessedGlyphs& other) {
  known += other.known;
  guessed += other.guessed;
  small_letters += other.small_letters;
  small_vowels += other.small_vowels;
  capitals += other.capitals;
  capital_vowels += other.capital_vowels;
  digits += other.digits;
  return *this;
}

bool GuessedGlyphs::are_gibberish() const {
  constexpr size_t k_fewest_to_judge = 30;
  if (guessed < k_fewest_to_judge) return false;
  // Languages in the Latin script have over 30% vowels, and arbitrary letters have 19%.
  const auto reads_as_words = [&](size_t letters, size_t vowels) {
    return 4 * vowels >= letters && 2 * (letters + digits) >= guessed && 4 * letters >= guessed;
  };
  return !reads_as_words(small_letters, small_vowels) && !reads_as_words(capitals, capital_vowels) &&
         3 * digits < 2 * guessed;
}

}  // namespace silica::extract
