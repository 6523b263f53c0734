#include "extract/pdf/text_direction.hpp"

#include <algorithm>

#include "analysis/unicode.hpp"
#include "util/utf8.hpp"

namespace silica::extract {
namespace {

bool is_any_digit(char32_t c) {
  return (c >= '0' && c <= '9') || (c >= 0x0660 && c <= 0x0669) || (c >= 0x06F0 && c <= 0x06F9);
}

bool runs_left_to_right(char32_t c) {
  const analysis::CharacterClass type = analysis::classify(c);
  return (type == analysis::CharacterClass::lower || type == analysis::CharacterClass::upper) && !runs_right_to_left(c);
}

void reverse_part(std::u32string& line, size_t begin, size_t end) {
  std::reverse(line.data() + begin, line.data() + end);
}

/// A number such as 3.14 or 12:30 reads from the left in every script.
void reverse_numbers(std::u32string& line, size_t at, size_t end) {
  while (at < end) {
    const bool has_percent_sign = line[at] == '%' && at + 1 < end && is_any_digit(line[at + 1]);
    size_t stop = has_percent_sign ? at + 1 : at;
    while (stop < end && is_any_digit(line[stop])) {
      const bool has_separator = stop + 2 < end &&
                                 std::u32string_view(U".,:/-٫٬").find(line[stop + 1]) != std::u32string_view::npos &&
                                 is_any_digit(line[stop + 2]);
      stop += has_separator ? 2 : 1;
    }
    reverse_part(line, at, stop);
    at = stop + 1;
  }
}

/// Producers differ in whether a bracket's code is that of its shape or of its meaning.
void open_brackets_first(std::u32string& line) {
  for (const std::u32string_view pair : {U"()", U"[]", U"«»"}) {
    if (line.find(pair[0]) == std::u32string::npos || line.find(pair[0]) < line.find(pair[1])) continue;
    for (char32_t& c : line) {
      if (const size_t which = pair.find(c); which != std::u32string_view::npos) c = pair[1 - which];
    }
  }
}

/// Puts back the words and numbers that read from the left, in a line that was reversed whole.
void restore_embedded(std::u32string& line) {
  for (size_t at = 0; at < line.size();) {
    size_t end = at;
    while (end < line.size() && !runs_right_to_left(line[end])) ++end;
    // Digits that follow a Latin word belong to its run. They stand before it here.
    size_t first = at;
    while (first < end && !runs_left_to_right(line[first]) && !is_any_digit(line[first])) ++first;
    size_t last = end;
    while (last > first && !runs_left_to_right(line[last - 1])) --last;
    while (last > first && last < end && is_any_digit(line[last])) ++last;
    reverse_part(line, first, last);
    reverse_numbers(line, last == first ? at : last, end);
    at = end + 1;
  }
}

}  // namespace

bool runs_right_to_left(char32_t c) {
  return ((c >= 0x0590 && c <= 0x08FF) || (c >= 0xFB1D && c <= 0xFDFF) || (c >= 0xFE70 && c <= 0xFEFC)) &&
         !is_any_digit(c) && c != U'٫' && c != U'٬';
}

std::string in_logical_order(std::string line) {
  constexpr uint8_t k_lowest_lead_byte = 0xD6;
  if (std::ranges::all_of(line, [](char byte) { return static_cast<uint8_t>(byte) < k_lowest_lead_byte; })) return line;
  std::u32string characters;
  for (size_t at = 0; at < line.size();) characters += next_character(line, at);
  const auto from_right = std::ranges::count_if(characters, runs_right_to_left);
  if (from_right == 0) return line;
  const auto is_letter_of_either = [](char32_t c) { return runs_right_to_left(c) || runs_left_to_right(c); };
  const bool starts_at_right =
      runs_right_to_left(*std::find_if(characters.rbegin(), characters.rend(), is_letter_of_either));
  const bool ends_at_left = runs_right_to_left(*std::ranges::find_if(characters, is_letter_of_either));
  if ((starts_at_right && ends_at_left) || from_right >= std::ranges::count_if(characters, runs_left_to_right)) {
    std::ranges::reverse(characters);
    restore_embedded(characters);
    open_brackets_first(characters);
  } else {
    for (size_t at = 0; at < characters.size(); ++at) {
      if (!runs_right_to_left(characters[at])) continue;
      size_t end = at;
      while (end < characters.size() && !runs_left_to_right(characters[end])) ++end;
      while (!runs_right_to_left(characters[end - 1])) --end;
      reverse_part(characters, at, end);
      reverse_numbers(characters, at, end);
      at = end;
    }
  }
  line.clear();
  for (const char32_t c : characters) append_utf8(line, c);
  return line;
}

}  // namespace silica::extract
