#include "vectors/simd.hpp"

#include <array>

// Highway compiles this file once per instruction set. The scan is memory-bound, so targets above AVX2 are disabled.
#define HWY_DISABLED_TARGETS \
  (HWY_AVX3_SPR | HWY_AVX3_ZEN4 | HWY_AVX3 | HWY_AVX3_DL | HWY_SSE4 | HWY_ALL_SVE | HWY_NEON_BF16)
#ifdef __aarch64__
#define HWY_COMPILE_ONLY_STATIC
#endif
#define HWY_TARGET_INCLUDE "vectors/simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace silica::vectors::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

template <class Stored>
auto load_floats(const Stored* from) {
  const hn::ScalableTag<float> floats;
  const auto stored = hn::LoadU(hn::Rebind<Stored, decltype(floats)>(), from);
  if constexpr (sizeof(Stored) == 1) {
    return hn::ConvertTo(floats, hn::PromoteTo(hn::RebindToSigned<decltype(floats)>(), stored));
  } else if constexpr (sizeof(Stored) == 2) {
    return hn::PromoteTo(floats, stored);
  } else {
    return stored;
  }
}

// The rows lie far apart, so several are read at once and their cache misses overlap.
template <class Stored>
size_t add_rows(const char* matrix, size_t columns, std::span<const WeightedRow> rows, float* sum) {
  constexpr size_t k_together = 8;
  const hn::ScalableTag<float> floats;
  const size_t done = columns - columns % hn::Lanes(floats);
  for (size_t first = 0; first < rows.size(); first += k_together) {
    std::array<const Stored*, k_together> from{};
    std::array<float, k_together> weights{};
    for (size_t i = 0; i < k_together; ++i) {
      const WeightedRow row = first + i < rows.size() ? rows[first + i] : WeightedRow{rows[first].row, 0};
      from[i] = reinterpret_cast<const Stored*>(matrix) + row.row * columns;
      weights[i] = row.weight;
    }
    for (size_t at = 0; at < done; at += hn::Lanes(floats)) {
      auto total = hn::LoadU(floats, sum + at);
#pragma GCC unroll 8
      for (size_t i = 0; i < k_together; ++i)
        total = hn::MulAdd(load_floats(from[i] + at), hn::Set(floats, weights[i]), total);
      hn::StoreU(total, floats, sum + at);
    }
  }
  return done;
}

void dot_rows(const int16_t* query, const char* rows, size_t row_size, size_t count, float* products) {
  const hn::CappedTag<int16_t, k_row_padding> shorts;
  const hn::CappedTag<int32_t, k_row_padding / 2> sums;
  const auto* row = reinterpret_cast<const int8_t*>(rows);
  for (size_t number = 0; number < count; ++number, row += row_size) {
    auto even = hn::Zero(sums);
    auto odd = hn::Zero(sums);
    for (size_t at = 0; at < row_size; at += hn::Lanes(shorts)) {
      const auto widened = hn::PromoteTo(shorts, hn::LoadU(hn::Rebind<int8_t, decltype(shorts)>(), row + at));
      even = hn::ReorderWidenMulAccumulate(sums, widened, hn::LoadU(shorts, query + at), even, odd);
    }
    products[number] = static_cast<float>(hn::GetLane(hn::SumOfLanes(sums, hn::Add(even, odd))));
  }
}

[[maybe_unused]] constexpr Kernels k_kernels{add_rows<float>, add_rows<hwy::float16_t>, add_rows<int8_t>, dot_rows};

}  // namespace
}  // namespace silica::vectors::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace silica::vectors {

// Dispatches by hand, because Highway's own dispatch needs its compiled library, and we use only its headers.
const Kernels& kernels() {
#if HWY_TARGETS & HWY_AVX2
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") && __builtin_cpu_supports("bmi2"))
    return N_AVX2::k_kernels;
#endif
#if HWY_TARGETS & HWY_SSSE3
  if (__builtin_cpu_supports("ssse3")) return N_SSSE3::k_kernels;
#endif
  return HWY_STATIC_DISPATCH(k_kernels);
}

}  // namespace silica::vectors
#endif
