#pragma once

#include <map>

#include "rank/candidates.hpp"

namespace silica {

/// The files that the best candidates lead to: those that define what their best units call or extend. So a test or an
/// example that matches a question helps the code that it exercises. Each gets a strength from 0 to about 1.
std::map<FileRef, float> follow_leads(const SearchContext& search, const std::vector<Candidate>& candidates);

}  // namespace silica
