#pragma once

#include <string>
#include <vector>

#include "index/snapshot.hpp"

namespace silica::search {

/// Up to three words of the index that are a typo or two away from a folded word: the nearest first, and of those the
/// commonest. A typo in the first letter is found only if it is the only one.
std::vector<std::string> nearest_words(const index::Snapshot& snapshot, const std::string& word);

}  // namespace silica::search
