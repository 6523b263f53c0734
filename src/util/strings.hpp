#pragma once

#include <algorithm>
#include <charconv>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace silica::inline util {

constexpr bool is_digit(char c) {
  return c >= '0' && c <= '9';
}
constexpr bool is_lower(char c) {
  return c >= 'a' && c <= 'z';
}
constexpr bool is_upper(char c) {
  return c >= 'A' && c <= 'Z';
}
constexpr bool is_letter(char c) {
  return is_lower(c) || is_upper(c);
}
constexpr bool is_word_char(char c) {
  return is_letter(c) || is_digit(c) || c == '_';
}
constexpr bool is_space(char c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}
constexpr bool is_ascii(char c) {
  return static_cast<unsigned char>(c) < 0x80;
}
constexpr char to_lower(char c) {
  return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
}

inline void append_to(std::string& out, std::string_view piece) {
  out += piece;
}
inline void append_to(std::string& out, char piece) {
  out += piece;
}
void append_to(std::string& out, std::integral auto piece) {
  out += std::to_string(piece);
}

/// Joins strings, characters and whole numbers.
template <class... Pieces>
std::string str_cat(const Pieces&... pieces) {
  std::string out;
  (append_to(out, pieces), ...);
  return out;
}

template <class Strings>
std::string join(const Strings& pieces, std::string_view separator) {
  std::string out;
  bool first = true;
  for (const auto& piece : pieces) {
    if (!first) out += separator;
    out += piece;
    first = false;
  }
  return out;
}

/// The number that is the whole of `text`.
template <class Number>
std::optional<Number> parse_number(std::string_view text, int base = 10) {
  Number value{};
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value, base);
  return error == std::errc{} && stop == end ? std::optional(value) : std::nullopt;
}

template <class Items, class Value>
  requires requires(const Items& items, const Value& value) { *std::begin(items) == value; }
bool contains(const Items& range, const Value& value) {
  return std::find(std::begin(range), std::end(range), value) != std::end(range);
}

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// Whether `word` is one of the space-separated words of `list`.
bool has_word(std::string_view list, std::string_view word);

std::string_view trim_left(std::string_view text);
std::string_view trim_right(std::string_view text);
std::string_view trim(std::string_view text);
std::string ascii_lower(std::string_view text);
/// Trims, and turns each run of white space into one space.
std::string collapse_spaces(std::string_view text);
/// The pieces between separators, without the empty ones.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
std::string percent_decode(std::string_view text);
/// Returns a count with its noun, as in `1 file` and `2 files`.
std::string count_of(size_t count, std::string_view noun);
std::string padded_right(std::string_view text, size_t width);
std::string two_digits(int64_t number);
/// Returns the time as `hh:mm:ss`.
std::string clock_time(int64_t seconds);
std::string base64(std::string_view bytes);
/// Passes over every character that is no digit of Base64, as MIME asks.
std::string decode_base64(std::string_view text);
size_t common_prefix_length(std::string_view a, std::string_view b);

}  // namespace silica::inline util
