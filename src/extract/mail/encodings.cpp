#include "extract/mail/encodings.hpp"

#include <optional>
#include <utility>

#include "analysis/decode.hpp"
#include "util/lines.hpp"
#include "util/strings.hpp"

namespace silica::extract {
namespace {

std::string decode_quoted_printable(std::string_view text) {
  std::string bytes;
  while (!text.empty()) {
    const bool has_break = contains(text, "\n");
    std::string_view line = trim_right(take_line(text));
    const bool goes_on = line.ends_with('=');
    if (goes_on) line.remove_suffix(1);
    for (size_t at = 0; at < line.size(); ++at) {
      const auto byte =
          line[at] == '=' && at + 2 < line.size() ? parse_number<uint8_t>(line.substr(at + 1, 2), 16) : std::nullopt;
      bytes += byte ? static_cast<char>(*byte) : line[at];
      if (byte) at += 2;
    }
    if (has_break && !goes_on) bytes += '\n';
  }
  return bytes;
}

struct EncodedWord {
  std::string_view charset;
  std::string bytes;
  size_t length = 0;
};

/// Reads `=?charset?encoding?text?=` at the start of `text`.
std::optional<EncodedWord> encoded_word(std::string_view text) {
  constexpr size_t k_longest = 2000;
  if (!text.starts_with("=?")) return std::nullopt;
  text = text.substr(0, k_longest);
  const size_t mark = text.find('?', 2);
  if (mark == std::string_view::npos || mark + 2 >= text.size() || text[mark + 2] != '?') return std::nullopt;
  const size_t end = text.find("?=", mark + 3);
  const char encoding = to_lower(text[mark + 1]);
  if (end == std::string_view::npos || (encoding != 'b' && encoding != 'q')) return std::nullopt;
  const std::string_view body = text.substr(mark + 3, end - mark - 3);
  const std::string_view charset = text.substr(2, mark - 2);
  return EncodedWord{charset.substr(0, charset.find('*')),
                     encoding == 'b' ? decode_base64(body) : decode_quoted_printable(replace_all(body, "_", "=20")),
                     end + 2};
}

}  // namespace

std::string decode_transfer(std::string_view body, std::string_view encoding) {
  if (encoding == "base64") return decode_base64(body);
  return encoding == "quoted-printable" ? decode_quoted_printable(body) : std::string(body);
}

std::string decode_charset(std::string bytes, std::string_view charset) {
  const std::string name = ascii_lower(charset);
  // Text in these encodings can be valid UTF-8 too, which `decode_text` would believe over the declaration.
  if (name.starts_with("iso-2022") || name.starts_with("utf-16") || name == "utf-7" || name == "hz-gb-2312")
    return analysis::decode_text(analysis::convert_to_utf8(bytes, name).value_or(bytes));
  return analysis::decode_text(std::move(bytes), name);
}

std::string decode_header(std::string_view value) {
  std::string text;
  EncodedWord held;  // A character's bytes may be divided between two words.
  const auto release = [&] { text += decode_charset(std::exchange(held.bytes, {}), held.charset); };
  while (!value.empty()) {
    const bool follows_word = !held.charset.empty();
    const std::string_view rest = follows_word ? trim_left(value) : value;
    const auto word = encoded_word(rest);
    if (const std::string_view charset = word ? word->charset : ""; charset != held.charset) {
      release();
      held.charset = charset;
    }
    const size_t plain = word ? 0 : std::min(value.find("=?", 1), value.size());
    held.bytes += word ? word->bytes : value.substr(0, plain);
    value = word ? rest.substr(word->length) : value.substr(plain);
  }
  release();
  return text;
}

std::string unwrap_flowed(std::string_view text, bool deletes_space) {
  std::string out;
  bool flows = false;
  size_t last_depth = 0;
  while (!text.empty()) {
    std::string_view line = take_line(text);
    const size_t depth = std::min(line.find_first_not_of('>'), line.size());
    line.remove_prefix(depth);
    if (line.starts_with(' ')) line.remove_prefix(1);
    if (!flows || depth != last_depth)
      out += str_cat(out.empty() ? "" : "\n", std::string(depth, '>'), depth > 0 ? " " : "");
    flows = line.ends_with(' ') && line != "-- ";
    last_depth = depth;
    out += line.substr(0, line.size() - (flows && deletes_space ? 1 : 0));
  }
  return out;
}

}  // namespace silica::extract
