#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "index/snapshot.hpp"
#include "search/find/pattern.hpp"

namespace silica::search {

/// Returns, in order, the indexed files that can hold a match, judging by the words that any match must contain. It
/// returns nothing if the pattern requires no word.
///
/// A whole word is looked up. A part of a word needs a pass over the dictionary, which is made only if
/// `bytes_to_search` is so large that this is quicker than reading the files.
std::optional<std::vector<index::FileRef>> possible_files(const index::Snapshot& snapshot, const Pattern& pattern,
                                                          const std::function<uint64_t()>& bytes_to_search);

}  // namespace silica::search
