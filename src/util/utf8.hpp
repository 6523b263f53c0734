#pragma once

#include <string>
#include <string_view>

// Except for `is_valid_utf8` and `repair_utf8`, these expect valid UTF-8, though they are safe on any bytes.
namespace silica::inline util {

constexpr char32_t k_replacement_character = 0xFFFD;
constexpr std::string_view k_byte_order_mark = "\xEF\xBB\xBF";

constexpr bool is_continuation(char byte) {
  return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

bool is_valid_utf8(std::string_view bytes);
/// Replaces each invalid byte with U+FFFD.
std::string repair_utf8(std::string_view bytes);

/// Returns the character at `at`, and advances `at` past it.
char32_t next_character(std::string_view text, size_t& at);
/// Returns the character that ends at `at`, or 0 at the start of the text.
char32_t previous_character(std::string_view text, size_t at);
void append_utf8(std::string& out, char32_t character);

std::string utf16_to_utf8(std::u16string_view units);

size_t character_count(std::string_view text);
std::string_view first_characters(std::string_view text, size_t count);
/// Truncates to at most `count` characters, ending in "…" if any were cut.
std::string shorten(std::string_view text, size_t count);

}  // namespace silica::inline util
