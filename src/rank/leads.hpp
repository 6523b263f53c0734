#pragma once

#include <map>

#include "rank/candidates.hpp"
#include "rank/texts.hpp"

namespace silica {

/// The files that the best candidates lead to: those that define what their best units call or extend, or, in prose,
/// name. So a test or a manual that matches a question helps the code that it is about. Strengths are from 0 to
/// about 1.
std::map<FileRef, float> follow_leads(const SearchContext& search, Texts& texts,
                                      const std::vector<Candidate>& candidates);

}  // namespace silica
