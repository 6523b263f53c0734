#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace silica::vectors {

/// Stored rows are padded with zeros to a multiple of this.
constexpr size_t k_row_padding = 32;

struct WeightedRow {
  uint32_t row = 0;
  float weight = 0;
};

/// The inner loops, in the best instruction set that this processor has.
struct Kernels {
  /// Adds the weighted rows, of `columns` numbers each, to `sum`. Returns the number of columns done; the caller must
  /// handle the remaining ones.
  using AddRows = size_t (*)(const char* matrix, size_t columns, std::span<const WeightedRow> rows, float* sum);

  AddRows add_floats;
  AddRows add_halves;
  AddRows add_bytes;
  /// Computes the dot product of `query` with each of `count` consecutive rows.
  void (*dot_rows)(const int16_t* query, const char* rows, size_t row_size, size_t count, float* products);
};

const Kernels& kernels();

}  // namespace silica::vectors
