#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "vectors/simd.hpp"

namespace silica::vectors {

/// A matrix in a safetensors file. A one-dimensional tensor has one column.
struct Tensor {
  enum class Type : uint8_t { f64, f32, f16, bf16, i64, i32, i16, i8, u64, u32, u16, u8 };

  Type type = Type::f32;
  size_t rows = 0;
  size_t columns = 0;
  std::string_view bytes;

  /// Returns one element, where `index` is `row * columns + column`.
  double at(size_t index) const;
  /// Adds the weighted rows to `sum`, which holds `columns` numbers.
  void add_rows(std::span<const WeightedRow> added, float* sum) const;
};

/// Returns the one- and two-dimensional tensors, which point into `file`. Throws `bad_argument` if it is damaged.
std::map<std::string, Tensor> read_safetensors(std::string_view file);

}  // namespace silica::vectors
