#pragma once

#include <map>

#include "search/document_cache.hpp"
#include "search/retrieve/candidates.hpp"

namespace silica::search {

/// The files that the best candidates lead to: those that define what their best chunks call or extend, or, in prose,
/// name. So a test or a manual that matches a question helps the code that it is about. Strengths are from 0 to
/// about 1.
std::map<index::FileRef, float> propagate_references(const SearchContext& search, DocumentCache& documents,
                                                     const std::vector<Candidate>& candidates);

}  // namespace silica::search
