#pragma once

#include <span>
#include <string>
#include <vector>

#include "platform/file.hpp"
#include "vectors/embedder.hpp"

namespace silica::vectors {

constexpr size_t k_max_dimensions = 8192;

/// One chunk's vector, quantized to signed bytes. Multiplying by `scale` normalizes it; `scale` is 0 if there is none.
struct VectorRow {
  uint64_t text_hash = 0;
  float scale = 0;
  std::string values;
};

VectorRow quantize(uint64_t text_hash, const Vector& vector);

/// The rows of one file's chunks, in their order.
struct VectorEntry {
  uint64_t key = 0;  ///< A hash of everything that the chunks' texts depend on.
  uint32_t first_row = 0;
  uint32_t row_count = 0;
};

/// An immutable, mapped file of vectors. docs/index-format.md gives the layout.
class VectorFile {
 public:
  /// Maps and verifies the whole file. Throws Corrupt.
  explicit VectorFile(const InputFile& file);

  const FileStat& file_stat() const { return file_stat_; }
  /// Returns 0 if no row has a vector.
  size_t dimensions() const { return dimensions_; }
  std::span<const VectorEntry> entries() const { return entries_; }
  /// Returns each row's text hash. Rows outside every entry come from a file whose embedding was not finished.
  std::span<const uint64_t> text_hashes() const { return text_hashes_; }
  VectorRow row(size_t number) const;
  /// Returns how many of the entry's rows have a vector.
  size_t vector_count(const VectorEntry& entry) const;

  /// Computes the cosine of each of the entry's rows with `query` times `query_scale`. `query` must be padded like a
  /// row.
  void compare(const VectorEntry& entry, const int16_t* query, float query_scale, float* cosines) const;

 private:
  MappedFile mapping_;
  FileStat file_stat_;
  size_t dimensions_ = 0;
  std::span<const VectorEntry> entries_;
  std::span<const uint64_t> text_hashes_;
  std::span<const float> scales_;
  std::string_view values_;
};

size_t padded_row_size(size_t dimensions);

class VectorFileBuilder {
 public:
  void add_row(VectorRow row);
  /// Groups the last `row_count` rows into an entry.
  void end_entry(uint64_t key, size_t row_count);

  bool empty() const { return rows_.empty() && entries_.empty(); }
  bool is_full() const;
  /// Returns the file's bytes, and resets the builder.
  std::string finish();

 private:
  std::vector<VectorEntry> entries_;
  std::vector<VectorRow> rows_;
  size_t dimensions_ = 0;
};

}  // namespace silica::vectors
