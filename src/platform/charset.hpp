#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace silica::inline platform {

/// Converts text in the named encoding to UTF-8, and returns nothing if iconv does not know the name. Each invalid
/// code unit, which has `unit_size` bytes, becomes U+FFFD.
std::optional<std::string> transcode(std::string_view bytes, const std::string& encoding, size_t unit_size);

/// Converts UTF-8 to the named encoding. Returns nothing if that lacks one of the characters.
std::optional<std::string> encode_as(std::string_view text, const std::string& encoding);

}  // namespace silica::inline platform
