#pragma once

#include "search/ranking.hpp"

namespace silica::search {

/// Ranks the functions that a pasted issue, log or trace is about. Returns nothing if it is not about the code: a
/// passage of a document is a far better match than any source.
std::optional<Ranking> rank_report(const index::Snapshot& snapshot, DocumentCache& documents, std::string_view text,
                                   const index::Similarities* similarities, const RankOptions& options);

}  // namespace silica::search
