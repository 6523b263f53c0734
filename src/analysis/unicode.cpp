#include "analysis/unicode.hpp"

#include <utf8proc.h>

#include <array>
#include <vector>

#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::analysis {
namespace {

using Characters = std::vector<utf8proc_int32_t>;

constexpr bool within(char32_t c, char32_t first, char32_t last) {
  return c >= first && c <= last;
}

bool is_cjk(char32_t c) {
  if (c < 0x0E00) return false;
  return within(c, 0x0E00, 0x0EFF) ||                               // Thai, Lao
         within(c, 0x1000, 0x109F) || within(c, 0x1780, 0x17FF) ||  // Myanmar, Khmer
         within(c, 0x1100, 0x11FF) || within(c, 0xAC00, 0xD7FF) ||  // Hangul
         within(c, 0x3005, 0x31FF) || within(c, 0xFF66, 0xFFDC) ||  // kana, Bopomofo
         within(c, 0x3400, 0x9FFF) || within(c, 0xF900, 0xFAFF) ||  // Han
         within(c, 0x20000, 0x3FFFF);
}

bool is_optional_mark(char32_t mark, char32_t base) {
  // Cyrillic й is a letter of its own, though Unicode takes it apart.
  if (base == U'и' && mark == 0x0306) return false;
  return within(mark, 0x0300, 0x036F) || within(mark, 0x1AB0, 0x1AFF) || within(mark, 0x1DC0, 0x1DFF) ||
         within(mark, 0x0591, 0x05C7) ||                                                    // Hebrew
         within(mark, 0x064B, 0x065F) || mark == 0x0670 || within(mark, 0x06D6, 0x06ED) ||  // Arabic
         mark == 0x0640;                                                                    // its stretching stroke
}

/// Letters that have no decomposition, yet are typed as a plain one.
char32_t plain_letter(char32_t c) {
  switch (c) {
    case U'ø': return U'o';
    case U'ł': return U'l';
    case U'đ': return U'd';
    case U'ı': return U'i';
    default: return c;
  }
}

void decompose(std::string_view text, int options, Characters& out) {
  out.resize(std::max<size_t>(out.capacity(), text.size() + 1));
  while (true) {
    const auto count = utf8proc_decompose(
        reinterpret_cast<const utf8proc_uint8_t*>(text.data()), static_cast<utf8proc_ssize_t>(text.size()), out.data(),
        static_cast<utf8proc_ssize_t>(out.size()), static_cast<utf8proc_option_t>(options | UTF8PROC_DECOMPOSE));
    const bool fitted = count <= std::ssize(out);
    out.resize(std::max<utf8proc_ssize_t>(count, 0));
    if (fitted) return;
  }
}

/// utf8proc sorts a run of marks in quadratic time, so a long text goes in pieces. Unicode allows a break after 30
/// marks.
Characters decomposed(std::string_view text, int options) {
  constexpr size_t k_piece = 256;
  constexpr size_t k_max_marks = 30;
  Characters all;
  Characters piece;
  while (!text.empty()) {
    size_t end = first_characters(text, k_piece).size();
    for (size_t at = end, marks = 0;
         at < text.size() && marks < k_max_marks && classify(next_character(text, at)) == CharacterClass::mark; ++marks)
      end = at;
    decompose(text.substr(0, end), options, piece);
    all.insert(all.end(), piece.begin(), piece.end());
    text.remove_prefix(end);
  }
  return all;
}

void append_composed(std::string& out, Characters& characters) {
  const auto count = utf8proc_normalize_utf32(characters.data(), std::ssize(characters), UTF8PROC_COMPOSE);
  for (utf8proc_ssize_t i = 0; i < count; ++i) append_utf8(out, static_cast<char32_t>(characters[i]));
}

std::string normalized(std::string_view text, int options) {
  Characters characters = decomposed(text, options);
  std::string out;
  append_composed(out, characters);
  return out;
}

}  // namespace

CharacterClass classify(char32_t character) {
  // The voicing marks of half-width kana are letters to Unicode; the vowels and finals of decomposed Hangul too.
  if (within(character, 0xFF9E, 0xFF9F) || within(character, 0x1160, 0x11FF)) return CharacterClass::mark;
  switch (utf8proc_category(static_cast<utf8proc_int32_t>(character))) {
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LT: return CharacterClass::upper;
    case UTF8PROC_CATEGORY_LL: return CharacterClass::lower;
    case UTF8PROC_CATEGORY_LM:
    case UTF8PROC_CATEGORY_LO:
    case UTF8PROC_CATEGORY_NL: return is_cjk(character) ? CharacterClass::cjk : CharacterClass::lower;
    case UTF8PROC_CATEGORY_ND: return CharacterClass::digit;
    case UTF8PROC_CATEGORY_NO:  // Subscripts are part of a formula's name; superscripts are mostly footnotes.
      return within(character, 0x2080, 0x2089) ? CharacterClass::digit : CharacterClass::separator;
    case UTF8PROC_CATEGORY_MN:
    case UTF8PROC_CATEGORY_MC: return CharacterClass::mark;
    case UTF8PROC_CATEGORY_CF: return character == 0x200B ? CharacterClass::separator : CharacterClass::invisible;
    default: return CharacterClass::separator;
  }
}

bool is_word_character(char32_t character) {
  if (character < 0x80) return is_word_char(static_cast<char>(character));
  const CharacterClass type = classify(character);
  return type != CharacterClass::separator && type != CharacterClass::invisible;
}

void append_folded(std::string& out, std::string_view word) {
  thread_local Characters characters;
  decompose(word, UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE, characters);
  size_t kept = 0;
  for (const utf8proc_int32_t character : characters) {
    const auto base = static_cast<char32_t>(kept > 0 ? characters[kept - 1] : 0);
    if (is_optional_mark(static_cast<char32_t>(character), base)) continue;
    characters[kept++] = static_cast<utf8proc_int32_t>(plain_letter(static_cast<char32_t>(character)));
  }
  characters.resize(kept);
  append_composed(out, characters);
}

std::string lower_case(std::string_view text) {
  if (std::ranges::all_of(text, is_ascii)) return ascii_lower(text);
  Characters characters = decomposed(repair_utf8(text), 0);
  for (utf8proc_int32_t& character : characters) character = utf8proc_tolower(character);
  std::string out;
  append_composed(out, characters);
  return out;
}

std::string composed(std::string_view text) {
  return normalized(text, 0);
}

std::string compatibility_form(char32_t character) {
  std::string original;
  append_utf8(original, character);
  return normalized(original, UTF8PROC_COMPAT);
}

}  // namespace silica::analysis
