#pragma once

#include "search/document_cache.hpp"
#include "search/ranked_chunk.hpp"
#include "search/retrieve/candidates.hpp"
#include "search/snippet/term_matcher.hpp"

namespace silica::search {

/// Adds the signals that need a file's path or a symbol's name, which the postings do not have.
std::vector<RankedChunk> score_names(const SearchContext& search, const TermMatcher& matcher, DocumentCache& documents,
                                     const std::vector<Candidate>& candidates);

}  // namespace silica::search
