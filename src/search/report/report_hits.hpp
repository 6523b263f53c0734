#pragma once

#include "search/ranking.hpp"
#include "search/report/pool.hpp"

namespace silica::search {

/// Fitted scores are log-odds, and this brings them near 1 like the others.
constexpr float k_report_scale = 0.1F;

struct ReportSearch {
  const SearchContext& search;
  const Report& report;
  DocumentCache& documents;
  const index::Similarities* similarities;
  const RankOptions& options;
};

/// Takes the best of the sorted entries, one for each symbol, and gives each its window. Each hit from a file makes the
/// next one from it cost more, and an overload of it most.
std::vector<RankedHit> select_report_hits(const ReportSearch& context, std::vector<PoolEntry> entries);

}  // namespace silica::search
