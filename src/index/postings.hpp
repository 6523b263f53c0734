#pragma once

#include <string>

#include "index/records.hpp"
#include "util/bytes.hpp"

// A posting is a varint, `chunk gap << 2 | shape`, and what the shape needs:
//   0  once in the body        2  only in the body: a byte with the count
//   1  once in a comment       3  a byte with a bit for each field, then a count for each set bit
namespace silica::index {

struct Posting {
  uint32_t chunk = 0;
  FieldCounts counts{};
};

/// Appends to one term's list. Chunks must rise.
class PostingsWriter {
 public:
  void add(uint32_t chunk, const FieldCounts& counts) {
    const uint64_t gap = uint64_t{chunk - last_chunk_} << 2;
    last_chunk_ = chunk;
    unsigned mask = 0;
    for (size_t field = 0; field < k_field_count; ++field) mask |= (counts[field] != 0 ? 1U : 0U) << field;
    if (mask == 1U << k_body) {
      put_varint(bytes_, gap | (counts[k_body] == 1 ? 0 : 2));
      if (counts[k_body] > 1) bytes_ += static_cast<char>(counts[k_body]);
    } else if (mask == 1U << k_comment && counts[k_comment] == 1) {
      put_varint(bytes_, gap | 1);
    } else {
      put_varint(bytes_, gap | 3);
      bytes_ += static_cast<char>(mask);
      for (const uint8_t count : counts) {
        if (count != 0) bytes_ += static_cast<char>(count);
      }
    }
  }

  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
  uint32_t last_chunk_ = 0;
};

class PostingsReader {
 public:
  explicit PostingsReader(std::string_view bytes) : reader_(bytes) {}

  [[gnu::always_inline]] bool next(Posting& posting) {
    if (reader_.done()) return false;
    const uint64_t head = reader_.varint();
    const uint64_t chunk = last_chunk_ + (head >> 2);
    if (chunk > UINT32_MAX) throw Corrupt("a posting is out of range");
    // The counts are gathered in a register, because single bytes stored and then read together stall the processor.
    uint64_t counts = uint64_t{1} << (8 * (head & 1));
    if ((head & 2) != 0) {
      counts = 0;
      for (unsigned mask = (head & 1) == 0 ? 1 : reader_.byte() % (1U << k_field_count); mask != 0; mask &= mask - 1)
        counts |= uint64_t{reader_.byte()} << (8 * std::countr_zero(mask));
    }
    posting.chunk = last_chunk_ = static_cast<uint32_t>(chunk);
    std::memcpy(posting.counts.data(), &counts, k_field_count);
    return true;
  }

 private:
  ByteReader reader_;
  uint32_t last_chunk_ = 0;
};

}  // namespace silica::index
