#include "extract/list_label.hpp"

#include <array>
#include <utility>

#include "util/strings.hpp"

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

}  // namespace

std::string list_label(size_t number, char first) {
  constexpr size_t k_highest = 3999;
  constexpr size_t k_letters = 26;
  const char style = to_lower(first);
  if (number == 0 || number > k_highest || (style != 'a' && style != 'i')) return str_cat(number);
  // After z come aa and bb.
  const std::string label =
      style == 'i' ? roman(number)
                   : std::string((number - 1) / k_letters + 1, static_cast<char>('A' + (number - 1) % k_letters));
  return is_lower(first) ? ascii_lower(label) : std::string(label);
}

}  // namespace silica::extract
