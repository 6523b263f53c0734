#pragma once

#include <optional>
#include <string>
#include <vector>

#include "index/snapshot.hpp"

namespace silica::index {

/// Returns, in order, the live files with this very word (folded, or a `lookup_word`), in `field` if one is given.
std::vector<FileRef> files_with_word(const Snapshot& snapshot, const std::string& word, std::optional<Field> field = {},
                                     size_t most = SIZE_MAX);

}  // namespace silica::index
