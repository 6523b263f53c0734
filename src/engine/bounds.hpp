#pragma once

#include <cstdint>
#include <string_view>

#include "util/error.hpp"
#include "util/strings.hpp"

namespace silica::engine {

/// The values that a number in a request may take.
struct Bounds {
  int64_t least = 1;
  int64_t most = INT64_MAX;

  std::string describe() const { return most == INT64_MAX ? str_cat(least, " or more") : str_cat(least, " to ", most); }

  size_t check(std::string_view name, int64_t value) const {
    if (value < least || value > most) throw bad_argument(str_cat(name, " must be ", describe(), ", not ", value));
    return static_cast<size_t>(value);
  }
};

constexpr Bounds k_hit_bounds{1, 1000};
constexpr Bounds k_per_doc_bounds{1};
constexpr Bounds k_width_bounds{1, 20'000};
constexpr Bounds k_limit_bounds{1, 10'000};
constexpr Bounds k_size_bounds{1, 2'000'000};
constexpr Bounds k_start_bounds{1};
constexpr Bounds k_end_bounds{0};
constexpr Bounds k_context_bounds{0, 100};
constexpr int64_t k_default_limit = 200;
constexpr size_t k_max_query_length = 16'000;
constexpr size_t k_max_note_size = size_t{16} << 20;
constexpr size_t k_max_queries = 32;

}  // namespace silica::engine
