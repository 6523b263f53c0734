#include "platform/charset.hpp"

#include <libiconv.h>

#include <array>
#include <cerrno>
#include <memory>

namespace silica::inline platform {
namespace {

/// With a `unit_size` of 0, an invalid unit ends the conversion.
std::optional<std::string> convert_between(std::string_view bytes, const char* from, const char* to, size_t unit_size) {
  iconv_t handle = iconv_open(to, from);
  if (reinterpret_cast<intptr_t>(handle) == -1) return std::nullopt;
  const std::unique_ptr<std::remove_pointer_t<iconv_t>, decltype(&iconv_close)> closer(handle, iconv_close);

  std::string out;
  const char* input = bytes.data();
  size_t input_left = bytes.size();
  std::array<char, 16384> buffer;
  for (bool flushed = false; !flushed;) {
    char* output = buffer.data();
    size_t output_left = buffer.size();
    // A final call without input flushes a letter that iconv held back in case a combining accent followed.
    flushed = input_left == 0;
    const bool failed = iconv(handle, flushed ? nullptr : &input, &input_left, &output, &output_left) == SIZE_MAX;
    const bool invalid = failed && errno != E2BIG;
    out.append(buffer.data(), output);
    if (invalid) {
      if (unit_size == 0) return std::nullopt;
      out += "\uFFFD";
      const size_t skipped = std::min(unit_size, input_left);
      input += skipped;
      input_left -= skipped;
    }
  }
  return out;
}

}  // namespace

std::optional<std::string> transcode(std::string_view bytes, const std::string& encoding, size_t unit_size) {
  return convert_between(bytes, encoding.c_str(), "UTF-8", unit_size);
}

std::optional<std::string> encode_as(std::string_view text, const std::string& encoding) {
  return convert_between(text, "UTF-8", encoding.c_str(), 0);
}

}  // namespace silica::inline platform
