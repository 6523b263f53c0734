#pragma once

#include <span>
#include <string>

#include "search/ranking.hpp"

namespace silica::search {

/// Ranks each query alone and fuses the lists by rank. A hit keeps the score, window and coverage of the query that
/// ranked it highest. There are `similarities` for each query, or for none.
Ranking rank_queries(const index::Snapshot& snapshot, DocumentCache& documents, std::span<const std::string> queries,
                     std::span<const index::Similarities> similarities, const RankOptions& options);

}  // namespace silica::search
