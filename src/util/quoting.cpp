#include "util/quoting.hpp"

#include "util/hash.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::inline util {
namespace {

bool is_control(char32_t c) {
  return c < ' ' || (c >= 0x7F && c < 0xA0);
}

}  // namespace

std::string double_quoted(std::string_view text) {
  std::string out = "\"";
  for (size_t at = 0; at < text.size();) {
    const char32_t c = next_character(text, at);
    if (c == '"' || c == '\\') {
      out += str_cat('\\', static_cast<char>(c));
    } else if (c == '\n' || c == '\t') {
      out += c == '\n' ? "\\n" : "\\t";
    } else if (is_control(c) || c == 0x2028 || c == 0x2029 || c == 0xFEFF || c == 0xFFFE || c == 0xFFFF) {
      out += "\\u" + hex(c, 4);
    } else {
      append_utf8(out, c);
    }
  }
  return out + '"';
}

std::string yaml_string(std::string_view text) {
  const auto is_harmless = [](char c) { return is_word_char(c) || c == ' ' || c == '-' || c == '.' || c == '/'; };
  const bool is_bare = !text.empty() && is_letter(text.front()) && text.back() != ' ' &&
                       std::ranges::all_of(text, is_harmless) &&
                       !has_word("y n yes no on off true false null", ascii_lower(text));
  return is_bare ? std::string(text) : double_quoted(text);
}

std::string shell_quoted(std::string_view text) {
  const auto is_harmless = [](char c) { return is_word_char(c) || c == '-' || c == '.' || c == '/'; };
  if (!text.empty() && std::ranges::all_of(text, is_harmless)) return std::string(text);
  return str_cat('\'', replace_all(text, "'", "'\\''"), '\'');
}

std::string without_controls(std::string_view text) {
  std::string out;
  for (size_t at = 0; at < text.size();) {
    const char32_t c = next_character(text, at);
    append_utf8(out, is_control(c) && c != '\t' && c != '\n' ? k_replacement_character : c);
  }
  return out;
}

}  // namespace silica::inline util
