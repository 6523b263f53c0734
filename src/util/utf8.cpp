#include "util/utf8.hpp"

#include <utf8proc.h>

#include <array>
#include <cstring>

#include "util/strings.hpp"

namespace silica::inline util {
namespace {

/// Decodes the character at `at`. Returns its length in bytes, or a negative number if it is invalid.
utf8proc_ssize_t decode_at(std::string_view text, size_t at, utf8proc_int32_t& character) {
  return utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data() + at),
                          static_cast<utf8proc_ssize_t>(text.size() - at), &character);
}

size_t skip_ascii(std::string_view bytes, size_t at) {
  for (uint64_t word = 0; at + sizeof word <= bytes.size(); at += sizeof word) {
    std::memcpy(&word, bytes.data() + at, sizeof word);
    if ((word & 0x8080808080808080) != 0) break;
  }
  while (at < bytes.size() && is_ascii(bytes[at])) ++at;
  return at;
}

}  // namespace

bool is_valid_utf8(std::string_view bytes) {
  utf8proc_int32_t character = 0;
  for (size_t at = skip_ascii(bytes, 0); at < bytes.size();) {
    const utf8proc_ssize_t length = decode_at(bytes, at, character);
    if (length < 0) return false;
    at = skip_ascii(bytes, at + length);
  }
  return true;
}

std::string repair_utf8(std::string_view bytes) {
  if (is_valid_utf8(bytes)) return std::string(bytes);
  std::string out;
  for (size_t at = 0; at < bytes.size();) append_utf8(out, next_character(bytes, at));
  return out;
}

char32_t next_character(std::string_view text, size_t& at) {
  if (is_ascii(text[at])) return static_cast<char32_t>(text[at++]);
  utf8proc_int32_t character = 0;
  const utf8proc_ssize_t length = decode_at(text, at, character);
  at += length < 0 ? 1 : length;
  return length < 0 ? k_replacement_character : static_cast<char32_t>(character);
}

char32_t previous_character(std::string_view text, size_t at) {
  if (at == 0) return 0;
  for (--at; at > 0 && is_continuation(text[at]);) --at;
  return next_character(text, at);
}

void append_utf8(std::string& out, char32_t character) {
  if (!utf8proc_codepoint_valid(static_cast<utf8proc_int32_t>(character))) character = k_replacement_character;
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(character), bytes.data());
  out.append(reinterpret_cast<const char*>(bytes.data()), length);
}

std::string utf16_to_utf8(std::u16string_view units) {
  std::string out;
  for (size_t i = 0; i < units.size(); ++i) {
    const bool is_pair = (units[i] & 0xFC00) == 0xD800 && i + 1 < units.size() && (units[i + 1] & 0xFC00) == 0xDC00;
    append_utf8(out, is_pair ? 0x10000 + ((units[i] & 0x3FF) << 10) + (units[i + 1] & 0x3FF) : units[i]);
    if (is_pair) ++i;
  }
  return out;
}

size_t character_count(std::string_view text) {
  size_t count = 0;
  for (const char byte : text) count += is_continuation(byte) ? 0 : 1;
  return count;
}

std::string_view first_characters(std::string_view text, size_t count) {
  if (text.size() <= count) return text;
  for (size_t at = 0; at < text.size(); ++at) {
    if (!is_continuation(text[at]) && count-- == 0) return text.substr(0, at);
  }
  return text;
}

std::string shorten(std::string_view text, size_t count) {
  if (first_characters(text, count).size() == text.size()) return std::string(text);
  return str_cat(first_characters(text, count - 1), "…");
}

}  // namespace silica::inline util
