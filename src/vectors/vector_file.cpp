#include "vectors/vector_file.hpp"

#include <algorithm>
#include <cmath>

#include "util/bytes.hpp"
#include "util/limits.hpp"
#include "vectors/simd.hpp"

namespace silica::vectors {
namespace {

struct Header {
  uint64_t dimensions = 0;
  uint32_t entries = 0;
  uint32_t rows = 0;
};

/// The arrays are stored in order of decreasing alignment, so each one is aligned in the mapping.
template <class T>
std::span<const T> take_array(ByteReader& reader, size_t count) {
  return {reinterpret_cast<const T*>(reader.take(count * sizeof(T)).data()), count};
}

}  // namespace

size_t padded_row_size(size_t dimensions) {
  return (dimensions + k_row_padding - 1) / k_row_padding * k_row_padding;
}

VectorRow quantize(uint64_t text_hash, const Vector& vector) {
  if (vector.size() > k_max_dimensions) throw bad_argument("the model's vectors have over 8192 dimensions");
  VectorRow row{text_hash, 0, std::string(vector.size(), '\0')};
  // Compare magnitudes as integers, which the compiler vectorises. The order is the same, with infinity and NaN
  // highest.
  int32_t largest_bits = 0;
  for (const float value : vector) largest_bits = std::max(largest_bits, std::bit_cast<int32_t>(value) & INT32_MAX);
  const float step = 127 / std::bit_cast<float>(largest_bits);
  if (!std::isnormal(step)) return row;
  int32_t squares = 0;
  char* out = row.values.data();
  for (const float exact : vector) {
    // Shift the value to be positive, so that truncation rounds it to the nearest integer.
    const int32_t value = static_cast<int32_t>(exact * step + 127.5F) - 127;
    *out++ = static_cast<char>(value);
    squares += value * value;
  }
  row.scale = 1 / std::sqrt(static_cast<float>(squares));
  return row;
}

VectorFile::VectorFile(const InputFile& file)
    : mapping_(file.native(), file.file_stat().size), file_stat_(file.file_stat()) {
  ByteReader reader(verify_checksum(mapping_.bytes()));
  const auto header = reader.record<Header>();
  if (header.dimensions > k_max_dimensions) throw Corrupt("vectors are too long");
  dimensions_ = header.dimensions;
  entries_ = take_array<VectorEntry>(reader, header.entries);
  text_hashes_ = take_array<uint64_t>(reader, header.rows);
  scales_ = take_array<float>(reader, header.rows);
  values_ = reader.take(header.rows * padded_row_size(dimensions_));
  for (const VectorEntry& entry : entries_) {
    if (uint64_t{entry.first_row} + entry.row_count > header.rows) throw Corrupt("an entry lies outside the rows");
  }
}

VectorRow VectorFile::row(size_t number) const {
  return {text_hashes_[number], scales_[number],
          std::string(values_.substr(number * padded_row_size(dimensions_), dimensions_))};
}

size_t VectorFile::vector_count(const VectorEntry& entry) const {
  return entry.row_count - std::ranges::count(scales_.subspan(entry.first_row, entry.row_count), 0.0F);
}

void VectorFile::compare(const VectorEntry& entry, const int16_t* query, float query_scale, float* cosines) const {
  const size_t row_size = padded_row_size(dimensions_);
  kernels().dot_rows(query, values_.data() + entry.first_row * row_size, row_size, entry.row_count, cosines);
  for (size_t row = 0; row < entry.row_count; ++row) cosines[row] *= query_scale * scales_[entry.first_row + row];
}

void VectorFileBuilder::add_row(VectorRow row) {
  dimensions_ = std::max(dimensions_, row.values.size());
  rows_.push_back(std::move(row));
}

void VectorFileBuilder::end_entry(uint64_t key, size_t row_count) {
  entries_.push_back({key, static_cast<uint32_t>(rows_.size() - row_count), static_cast<uint32_t>(row_count)});
}

bool VectorFileBuilder::is_full() const {
  return rows_.size() * dimensions_ >= 32 * k_mebibyte;
}

std::string VectorFileBuilder::finish() {
  const size_t row_size = padded_row_size(dimensions_);
  std::string bytes(
      bytes_of(Header{dimensions_, static_cast<uint32_t>(entries_.size()), static_cast<uint32_t>(rows_.size())}));
  bytes.reserve((entries_.size() + 2) * sizeof(VectorEntry) +
                rows_.size() * (row_size + sizeof(uint64_t) + sizeof(float)));
  for (const VectorEntry& entry : entries_) bytes += bytes_of(entry);
  for (const VectorRow& row : rows_) bytes += bytes_of(row.text_hash);
  for (const VectorRow& row : rows_) bytes += bytes_of(std::bit_cast<uint32_t>(row.scale));
  for (const VectorRow& row : rows_) bytes.append(row.values).append(row_size - row.values.size(), '\0');
  *this = {};
  return append_checksum(std::move(bytes));
}

}  // namespace silica::vectors
