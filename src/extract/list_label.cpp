#include "extract/list_label.hpp"

#include <array>
#include <utility>

#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::extract {
namespace {

std::string roman(size_t number) {
  constexpr std::array<std::pair<size_t, std::string_view>, 13> k_numerals{{{1000, "M"},
                                                                            {900, "CM"},
                                                                            {500, "D"},
                                                                            {400, "CD"},
                                                                            {100, "C"},
                                                                            {90, "XC"},
                                                                            {50, "L"},
                                                                            {40, "XL"},
                                                                            {10, "X"},
                                                                            {9, "IX"},
                                                                            {5, "V"},
                                                                            {4, "IV"},
                                                                            {1, "I"}}};
  std::string text;
  for (const auto& [value, numeral] : k_numerals) {
    for (; number >= value; number -= value) text += numeral;
  }
  return text;
}

/// After its last letter an alphabet goes on with doubled letters: z, aa, bb.
std::string letter_label(size_t number, std::u32string_view alphabet) {
  std::string label;
  for (size_t times = (number - 1) / alphabet.size() + 1; times > 0; --times)
    append_utf8(label, alphabet[(number - 1) % alphabet.size()]);
  return label;
}

std::string chinese_label(size_t number) {
  constexpr std::u32string_view k_digits = U"〇一二三四五六七八九";
  std::string label;
  if (number >= 20) append_utf8(label, k_digits[number / 10]);
  if (number >= 10) label += "十";
  if (number % 10 != 0) append_utf8(label, k_digits[number % 10]);
  return label;
}

std::string ordinal_label(size_t number) {
  constexpr std::array<std::string_view, 4> k_endings{"th", "st", "nd", "rd"};
  return str_cat(number, k_endings[number % 10 < 4 && number % 100 / 10 != 1 ? number % 10 : 0]);
}

constexpr std::u32string_view k_alphabets[] = {
    U"abcdefghijklmnopqrstuvwxyz",    U"ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    U"абвгдежзиклмнопрстуфхцчшщыэюя", U"АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЫЭЮЯ",
    U"αβγδεζηθικλμνξοπρστυφχψω",      U"ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ",
    U"가나다라마바사아자차카타파하",  U"*†‡§",
};

/// These sequences go on in digits where they end.
constexpr std::string_view k_word_labels[] = {
    "First Second Third Fourth Fifth Sixth Seventh Eighth Ninth Tenth Eleventh Twelfth Thirteenth Fourteenth Fifteenth "
    "Sixteenth Seventeenth Eighteenth Nineteenth Twentieth",
    "One Two Three Four Five Six Seven Eight Nine Ten Eleven Twelve Thirteen Fourteen Fifteen Sixteen Seventeen "
    "Eighteen Nineteen Twenty",
    "א ב ג ד ה ו ז ח ט י יא יב יג יד טו טז יז יח יט כ",
};

}  // namespace

std::string list_label(size_t number, std::string_view first) {
  constexpr size_t k_highest = 3999;
  if (first == "01") return str_cat(number < 10 ? "0" : "", number);
  if (number == 0 || number > k_highest || first.empty()) return str_cat(number);
  if (first == "I") return roman(number);
  if (first == "i") return ascii_lower(roman(number));
  if (first == "1st") return ordinal_label(number);
  if (first == "一" && number < 100) return chinese_label(number);
  if (first == "①" && number <= 20) return letter_label(number, U"①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳");
  for (const std::string_view sequence : k_word_labels) {
    if (sequence.substr(0, sequence.find(' ')) != first) continue;
    const std::vector<std::string_view> words = split(sequence, ' ');
    return number <= words.size() ? std::string(words[number - 1]) : str_cat(number);
  }
  size_t at = 0;
  const char32_t letter = next_character(first, at);
  for (const std::u32string_view alphabet : k_alphabets) {
    if (alphabet.front() == letter) return letter_label(number, alphabet);
  }
  return str_cat(number);
}

std::string_view first_label_of(std::string_view style) {
  constexpr std::pair<std::string_view, std::string_view> k_styles[] = {
      {"a", "lowerLetter lower-alpha lower-latin"},
      {"A", "upperLetter upper-alpha upper-latin"},
      {"i", "lowerRoman lower-roman"},
      {"I", "upperRoman upper-roman"},
      {"01", "decimalZero decimal-leading-zero"},
      {"1st", "ordinal"},
      {"①", "decimalEnclosedCircle decimalEnclosedCircleChinese"},
      {"一", "chineseCounting chineseCountingThousand japaneseCounting taiwaneseCounting cjk-ideographic"},
      {"а", "russianLower"},
      {"А", "russianUpper"},
      {"α", "lower-greek"},
      {"가", "ganada"},
      {"*", "chicago"},
      {"First", "ordinalText"},
      {"One", "cardinalText"},
      {"א", "hebrew1 hebrew"},
  };
  for (const auto& [first, names] : k_styles) {
    if (has_word(names, style)) return first;
  }
  return "1";
}

}  // namespace silica::extract
