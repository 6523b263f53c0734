#pragma once

#include <bitset>
#include <optional>
#include <string_view>

#include "index/snapshot.hpp"
#include "search/query/query.hpp"
#include "search/score.hpp"

namespace silica::search {

using PhraseSet = std::bitset<k_max_phrases>;

/// A chunk on its way through the stages that follow retrieval. It carries the weights that those stages need, so that
/// they can work on a plain vector of these.
struct RankedChunk {
  index::FileRef file;
  std::string_view path;
  uint32_t number = 0;  ///< This counts within its file.
  ScoreBreakdown score;
  index::ContentKind kind = index::ContentKind::prose;
  uint32_t file_length = 0;

  float role_multiplier = 1;
  float diversity_multiplier = 1;
  float window_weight = 0;
  float proximity_weight = 0;

  bool is_partial = false;      ///< The query is about an identifier that other code has and this chunk lacks.
  std::optional<Range> anchor;  ///< Its window should show this phrase or signature.
  PhraseSet phrases;            ///< These phrases were found in it.
};

/// How many hits a reply may have.
struct HitLimits {
  size_t hits = 5;
  size_t per_file = 2;
};

}  // namespace silica::search
