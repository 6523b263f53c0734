#pragma once

#include <array>

#include "index/records.hpp"

// Every number that shapes the ranking.
namespace silica {

struct Bm25 {
  float k1;
  float b;

  /// From 0 up to `k1 + 1`. `relative_length` is the length over the mean.
  float saturate(float count, float relative_length) const {
    return count * (k1 + 1) / (count + k1 * (1 - b + b * relative_length));
  }
};

/// Prose and code are weighed apart.
struct LaneWeights {
  std::array<float, k_field_count> fields;  ///< body, comment, name, scope, path
  Bm25 unit;
  Bm25 file;
  float file_share;  ///< Of a unit's score, the part that is its whole file's.
};

constexpr std::array<LaneWeights, 2> k_lane_weights{{
    {.fields = {1, 1, 1, 0.5F, 1}, .unit = {1.2F, 0.5F}, .file = {1.5F, 0.75F}, .file_share = 0.75F},
    {.fields = {1, 1, 4, 1, 3}, .unit = {1.2F, 0.6F}, .file = {1.5F, 0.6F}, .file_share = 0.5F},
}};

/// Reciprocal rank fusion of several queries: a hit at rank r earns 1 / (this + r).
constexpr float k_fusion_offset = 60;

}  // namespace silica
