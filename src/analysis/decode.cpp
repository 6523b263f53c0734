#include "analysis/decode.hpp"

#include <uchardet.h>

#include <array>
#include <memory>

#include "platform/charset.hpp"
#include "platform/file.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::analysis {
namespace {

using namespace std::string_view_literals;

struct Bom {
  std::string_view bytes;
  std::string_view encoding;
};

constexpr std::array k_boms{
    Bom{"\xEF\xBB\xBF"sv, "UTF-8"}, Bom{"\xFF\xFE\0\0"sv, "UTF-32LE"}, Bom{"\0\0\xFE\xFF"sv, "UTF-32BE"},
    Bom{"\xFF\xFE"sv, "UTF-16LE"},  Bom{"\xFE\xFF"sv, "UTF-16BE"},
};

/// Returns the encoding that a BOM names, or that of UTF-16 without one, where every second byte is mostly zero.
Bom find_bom(std::string_view bytes) {
  for (const Bom& bom : k_boms) {
    if (bytes.starts_with(bom.bytes)) return bom;
  }
  bytes = bytes.substr(0, k_sniffed_bytes);
  if (!contains(bytes, "\0"sv)) return {};
  std::array<size_t, 2> zeros{};
  size_t controls = 0;
  for (size_t i = 0; i + 1 < bytes.size(); i += 2) {
    if (bytes[i] != 0 && bytes[i + 1] != 0) continue;
    const auto other = static_cast<char>(bytes[i] | bytes[i + 1]);
    ++zeros[bytes[i] == 0 ? 0 : 1];
    controls += other >= 0 && other < ' ' && !is_space(other) ? 1 : 0;
  }
  const size_t most = std::max(zeros[0], zeros[1]);
  if (most * 16 < bytes.size() || most < 2 || (std::min(zeros[0], zeros[1]) + controls) * 20 > most) return {};
  return {"", zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE"};
}

/// Returns the name after `coding:` or `coding=` in the first two lines, as Python, Ruby, Emacs and XML write it.
std::string_view coding_comment(std::string_view bytes) {
  const std::string_view head = bytes.substr(0, std::min<size_t>(bytes.find('\n', bytes.find('\n') + 1), 400));
  const size_t at = std::min(head.find("coding:"), head.find("coding="));
  if (at == std::string_view::npos) return {};
  std::string_view name = head.substr(at + "coding:"sv.size());
  name.remove_prefix(std::min(name.find_first_not_of(" \t\"'"), name.size()));
  return name.substr(0, name.find_first_of(" \t\r\n\"';"));
}

/// UTF-8 with a few broken bytes, as a cut or a pasted line leaves it, is still UTF-8.
bool is_mostly_utf8(std::string_view bytes) {
  size_t valid = 0;
  size_t invalid = 0;
  for (size_t at = 0; at < bytes.size();) {
    const size_t begin = at;
    if (next_character(bytes, at) >= 0x80) ++(at - begin > 1 ? valid : invalid);
  }
  return valid >= 2 * invalid;
}

std::string detect_encoding(std::string_view bytes) {
  constexpr size_t k_sample = 65536;
  constexpr size_t k_context = 2000;
  const auto first = static_cast<size_t>(std::ranges::find_if_not(bytes, is_ascii) - bytes.begin());
  bytes = bytes.substr(first - std::min(first, k_context), k_sample);

  const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(), uchardet_delete);
  uchardet_handle_data(detector.get(), bytes.data(), bytes.size());
  uchardet_data_end(detector.get());
  const std::string name = uchardet_get_charset(detector.get());

  // On a few accents among ASCII letters the detector only guesses, and the Western code page is far likelier.
  constexpr size_t k_enough_evidence = 24;
  size_t high = 0;
  size_t adjacent = 0;
  for (size_t i = 0; i < bytes.size(); ++i) {
    high += is_ascii(bytes[i]) ? 0 : 1;
    adjacent += i > 0 && !is_ascii(bytes[i]) && !is_ascii(bytes[i - 1]) ? 1 : 0;
  }
  return name.empty() || (high < k_enough_evidence && adjacent * 3 <= high) ? "WINDOWS-1252" : name;
}

std::string decode_legacy(std::string_view bytes, std::string_view declared) {
  if (declared.empty()) declared = coding_comment(bytes);
  // Bytes that got here are not in the Unicode encoding that they may claim.
  auto text = ascii_lower(declared).starts_with("utf") ? std::nullopt : convert_to_utf8(bytes, declared);
  if (!text && !is_mostly_utf8(bytes)) text = convert_to_utf8(bytes, detect_encoding(bytes));
  return text ? *std::move(text) : repair_utf8(bytes);
}

/// Returns iconv's name for an encoding. Files that name an old encoding are nearly always in its Windows superset.
std::string iconv_name(std::string_view encoding) {
  std::string name = ascii_lower(encoding);
  if (has_word("iso-8859-1 iso8859-1 latin1 latin-1 latin_1 ascii us-ascii", name)) return "WINDOWS-1252";
  if (has_word("gb2312 gbk", name)) return "GB18030";
  if (has_word("shift_jis shift-jis sjis x-sjis", name)) return "CP932";
  if (has_word("euc-kr ks_c_5601-1987", name)) return "CP949";
  if (name.starts_with("mac-")) return replace_all(name, "-", "");
  return name;
}

void drop_carriage_returns(std::string& text) {
  size_t kept = text.find('\r');
  if (kept == std::string::npos) return;
  // A file with no `\n` at all has the line ends of the classic Mac OS.
  if (!contains(text, "\n")) {
    std::ranges::replace(text, '\r', '\n');
    return;
  }
  for (size_t i = kept; i < text.size(); ++i) {
    while (text[i] == '\n' && kept > 0 && text[kept - 1] == '\r') --kept;
    text[kept++] = text[i];
  }
  text.resize(kept);
}

/// Returns how many of the bytes can be decoded without the ones that follow.
size_t whole_characters(std::string_view bytes, std::string_view encoding) {
  if (encoding.starts_with("UTF-32")) return bytes.size();
  if (encoding.starts_with("UTF-16")) {
    const bool ends_in_half_pair = (bytes[bytes.size() - (encoding.ends_with("LE") ? 1 : 2)] & 0xFC) == 0xD8;
    return bytes.size() - (ends_in_half_pair ? 2 : 0);
  }
  if (const size_t newline = bytes.rfind('\n'); newline != std::string_view::npos) return newline + 1;
  size_t end = bytes.size() - 1;
  while (end > bytes.size() - 4 && is_continuation(bytes[end])) --end;
  return end;
}

}  // namespace

bool looks_binary(std::string_view bytes) {
  bytes = bytes.substr(0, k_sniffed_bytes);
  if (!contains(bytes, "\0"sv) || !find_bom(bytes).encoding.empty()) return false;
  // Source may hold a raw NUL in a string. Even compressed data has one control character in ten bytes.
  const auto controls =
      std::ranges::count_if(bytes, [](char c) { return static_cast<unsigned char>(c) < ' ' && !is_space(c); });
  return controls * 25 > std::ssize(bytes);
}

std::string decode_text(std::string bytes, std::string_view declared) {
  const Bom bom = find_bom(bytes);
  bytes.erase(0, bom.bytes.size());
  if (bom.encoding == "UTF-8") {
    bytes = repair_utf8(bytes);
  } else if (!bom.encoding.empty()) {
    bytes = convert_to_utf8(bytes, bom.encoding).value_or(repair_utf8(bytes));
  } else if (!is_valid_utf8(bytes) || ascii_lower(declared).starts_with("iso-2022")) {  // ISO 2022 passes for ASCII.
    bytes = decode_legacy(bytes, declared);
  }
  drop_carriage_returns(bytes);
  return bytes;
}

Encoding encoding_of(std::string_view bytes) {
  if (const Bom bom = find_bom(bytes); !bom.encoding.empty())
    return {bom.bytes, std::string(bom.encoding == "UTF-8" ? "" : bom.encoding)};
  if (is_valid_utf8(bytes) || is_mostly_utf8(bytes)) return {};
  const std::string_view declared = coding_comment(bytes);
  const bool is_known = !ascii_lower(declared).starts_with("utf") && convert_to_utf8("", declared);
  return {"", iconv_name(is_known ? std::string(declared) : detect_encoding(bytes))};
}

TextStyle text_style(std::string_view head) {
  std::string narrow(head);
  std::erase(narrow, '\0');  // The line ends of UTF-16 and UTF-32 then read as those of any other encoding.
  return {!find_bom(head).bytes.empty(), contains(narrow, "\r\n")};
}

void decode_in_pieces(const InputFile& file, const std::function<bool(std::string_view)>& consume) {
  constexpr size_t k_piece = size_t{1} << 20;
  const Bom bom = find_bom(file.read(0, k_sniffed_bytes));
  const bool is_wide = !bom.encoding.empty() && bom.encoding != "UTF-8";
  std::string held;  // This is a `\r` whose `\n` may begin the next piece.
  for (uint64_t offset = bom.bytes.size(); offset < file.file_stat().size;) {
    std::string bytes = file.read(offset, k_piece);
    if (bytes.empty()) return;
    if (bytes.size() == k_piece) bytes.resize(whole_characters(bytes, bom.encoding));
    offset += bytes.size();
    if (is_wide) bytes = convert_to_utf8(bytes, bom.encoding).value_or("");
    if (!is_valid_utf8(bytes)) bytes = decode_legacy(bytes, {});
    bytes.insert(0, held);
    held = bytes.ends_with('\r') && offset < file.file_stat().size ? "\r" : "";
    bytes.resize(bytes.size() - held.size());
    drop_carriage_returns(bytes);
    if (!consume(bytes)) return;
  }
}

std::string decode_code_page(std::string_view bytes, unsigned code_page) {
  if (std::ranges::all_of(bytes, is_ascii)) return std::string(bytes);
  const bool is_mac = code_page == 10000 || code_page == 32768;
  const std::string name = is_mac ? "MACINTOSH" : code_page == 65001 ? "UTF-8" : str_cat("CP", code_page);
  if (auto text = convert_to_utf8(bytes, name)) return *std::move(text);
  return convert_to_utf8(bytes, "WINDOWS-1252").value_or(repair_utf8(bytes));
}

std::optional<std::string> convert_to_utf8(std::string_view bytes, std::string_view encoding) {
  const std::string name = iconv_name(encoding);
  if (name.empty() || contains(name, "/")) return std::nullopt;
  const size_t unit = name.starts_with("utf-16") ? 2 : name.starts_with("utf-32") ? 4 : 1;
  const auto text = transcode(bytes, name, unit);
  return text ? std::optional(repair_utf8(*text)) : std::nullopt;  // iconv lets numbers beyond Unicode pass.
}

}  // namespace silica::analysis
