#pragma once

#include "index/similarities.hpp"
#include "search/document_cache.hpp"
#include "search/report/pool.hpp"

// Each of these functions sets some signals of the pool's chunks. Later ones may read those of earlier ones.
namespace silica::search {

/// Sets the signals that come from the postings. Each is relative to the best that source reaches.
void score_words(const SearchContext& search, const Report& report, Pool& pool);

/// Sets `dense`, at `strength` for the nearest chunk of source.
void score_vectors(const index::Similarities& similarities, float strength, Pool& pool);

/// Sets the signals of the symbols, files and frames that the report names, and of what kind of thing a chunk is.
void score_mentions(const Report& report, Pool& pool);

/// Lets the best source vote for what it calls, and the best tests for the files that they test.
void score_votes(Pool& pool);

/// Reads these chunks, and scores the runs of words that they share with the report.
void score_wording(const SearchContext& search, const Report& report, DocumentCache& documents,
                   std::span<const PoolEntry> entries);

}  // namespace silica::search
