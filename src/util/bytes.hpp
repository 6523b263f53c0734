#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

#include "util/error.hpp"

// The binary encoding of stored data: little-endian records, LEB128 varints, and length-prefixed strings.
namespace silica::inline util {

static_assert(std::endian::native == std::endian::little);

/// A record without padding, so that equal values are equal bytes.
template <class T>
concept Packed = std::has_unique_object_representations_v<T>;

template <Packed T>
std::string_view bytes_of(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

inline void put_varint(std::string& out, uint64_t value) {
  for (; value >= 0x80; value >>= 7) out += static_cast<char>(value | 0x80);
  out += static_cast<char>(value);
}

inline void put_string(std::string& out, std::string_view text) {
  put_varint(out, text.size());
  out += text;
}

/// Decodes stored bytes without trusting them: reading past the end throws Corrupt.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes = {}) : at_(bytes.data()), end_(bytes.data() + bytes.size()) {}

  bool done() const { return at_ == end_; }
  size_t remaining() const { return static_cast<size_t>(end_ - at_); }

  uint8_t byte() {
    if (done()) fail();
    return static_cast<uint8_t>(*at_++);
  }

  /// A call would keep the reader in memory, and decoding postings is a fifth of a search.
  [[gnu::always_inline]] uint64_t varint() {
    uint64_t value = byte();
    if (value < 0x80) return value;
    value &= 0x7f;
    for (int shift = 7; shift < 64; shift += 7) {
      const uint8_t next = byte();
      value |= static_cast<uint64_t>(next & 0x7f) << shift;
      if (next < 0x80) return value;
    }
    fail();
  }

  /// Reads a varint that must be below `bound`.
  uint32_t below(uint64_t bound) {
    const uint64_t value = varint();
    if (value >= bound) fail();
    return static_cast<uint32_t>(value);
  }

  uint32_t varint32() { return below(uint64_t{1} << 32); }
  /// Reads a count of items that each take at least one byte. It cannot exceed the remaining bytes, so it is safe to
  /// use for an allocation.
  uint32_t count() { return below(remaining() + 1); }

  std::string_view take(uint64_t length) {
    if (length > remaining()) fail();
    at_ += length;
    return {at_ - length, length};
  }

  std::string_view string() { return take(varint()); }

  template <Packed T>
  T record() {
    T value;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }

 private:
  [[noreturn]] static void fail() { throw Corrupt("a stored size or number is out of range"); }

  const char* at_;
  const char* end_;
};

/// Returns `payload` followed by its checksum.
std::string append_checksum(std::string payload);
/// Checks and strips the checksum that `append_checksum` added. Throws Corrupt.
std::string_view verify_checksum(std::string_view bytes);

}  // namespace silica::inline util
