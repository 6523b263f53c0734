#pragma once

#include <string>
#include <string_view>

// The encodings of MIME (RFC 2045, 2047 and 3676). Mail is often malformed, so each decodes what it can.
namespace silica::extract {

/// Undoes a Content-Transfer-Encoding. An unknown one changes nothing.
std::string decode_transfer(std::string_view body, std::string_view encoding);

/// Returns text in a declared charset as UTF-8.
std::string decode_charset(std::string bytes, std::string_view charset);

/// Decodes a header's encoded words, such as `=?UTF-8?Q?M=C3=BCnchen?=`.
std::string decode_header(std::string_view value);

/// Joins the lines of `format=flowed` text into their paragraphs.
std::string unwrap_flowed(std::string_view text, bool deletes_space);

}  // namespace silica::extract
