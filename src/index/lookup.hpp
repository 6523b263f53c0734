#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "index/snapshot.hpp"

namespace silica::index {

/// Returns, in order, the live files with this very word (folded, or a `lookup_word`), in `field` if one is given.
std::vector<FileRef> files_with_word(const Snapshot& snapshot, const std::string& word, std::optional<Field> field = {},
                                     size_t most = SIZE_MAX);

/// Goes through the words that begin with `prefix`, which must be of a `Lookup` that is not stemmed. If `accepts` takes
/// the rest of a word, `visit` gets each live file that has the word.
void for_each_listing(const Snapshot& snapshot, std::string_view prefix,
                      const std::function<bool(std::string_view)>& accepts, const std::function<void(FileRef)>& visit);

}  // namespace silica::index
