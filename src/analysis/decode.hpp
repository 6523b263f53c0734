#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "platform/file.hpp"

namespace silica::analysis {

/// `looks_binary` needs this many of a file's first bytes.
constexpr size_t k_sniffed_bytes = 8192;

bool looks_binary(std::string_view bytes);

/// Returns a file's bytes as the text that we serve: UTF-8, with no BOM and no `\r` before `\n`.
///
/// A BOM decides the encoding, then valid UTF-8, then `declared` or a `coding:` comment, then detection.
std::string decode_text(std::string bytes, std::string_view declared = {});

/// How a file stores its text.
struct Encoding {
  std::string_view bom;
  std::string name;  ///< This is iconv's name, or empty for UTF-8.
};
Encoding encoding_of(std::string_view bytes);

/// This is what decoding takes out of a text, as its first bytes show it.
struct TextStyle {
  bool has_bom = false;
  bool has_crlf = false;
};
TextStyle text_style(std::string_view head);

/// Decodes a file too large to hold, for as long as `consume` returns true. Pieces end at a line's end where they can.
void decode_in_pieces(const InputFile& file, const std::function<bool(std::string_view)>& consume);

/// Converts from a Windows code page; an unknown one is taken for the Western.
std::string decode_code_page(std::string_view bytes, unsigned code_page);

/// Converts from an encoding that iconv knows, with U+FFFD for invalid bytes; nothing for an unknown encoding.
std::optional<std::string> convert_to_utf8(std::string_view bytes, std::string_view encoding);

}  // namespace silica::analysis
