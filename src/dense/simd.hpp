#pragma once

#include <cstddef>
#include <cstdint>

namespace silica {

/// Stored rows are padded with zeros to a multiple of this.
constexpr size_t k_row_padding = 32;

/// The inner loops, in the best instruction set that this processor has.
struct Kernels {
  /// Adds `weight` times `count` numbers at `row` to `sum`. Returns how many it did; the last few may be left.
  using AddRow = size_t (*)(const char* row, size_t count, float weight, float* sum);

  AddRow add_floats;
  AddRow add_halves;
  AddRow add_bytes;
  /// The dot product of `query` with each of `count` rows that follow each other.
  void (*dot_rows)(const int16_t* query, const char* rows, size_t row_size, size_t count, float* products);
};

const Kernels& kernels();

}  // namespace silica
