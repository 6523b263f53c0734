#pragma once

#include <map>

#include "search/document_cache.hpp"
#include "search/retrieve/candidates.hpp"

namespace silica::search {

/// Returns the files that define a name which the best candidates call or extend, or which their prose mentions by
/// name. So a test or a manual that matches a question helps the code that it is about. Strengths are from 0 to
/// about 1.
std::map<index::FileRef, float> propagate_references(const SearchContext& search, DocumentCache& documents,
                                                     const std::vector<Candidate>& candidates);

}  // namespace silica::search
