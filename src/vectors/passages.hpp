#pragma once

#include <optional>
#include <string>
#include <vector>

#include "index/snapshot.hpp"

// What is embedded: a text for each chunk of a file.
namespace silica::vectors {

/// Equal for two files only if their passages are.
uint64_t passages_key(std::string_view path, const index::FileRecord& file);

/// Each is the prefix, the file's name, the section's title and the chunk's text; or empty, for a chunk of under three
/// words. Nothing if the file has changed.
std::optional<std::vector<std::string>> read_passages(const index::Snapshot& snapshot, index::FileRef ref,
                                                      const extract::Loader& loader, std::string_view prefix);

}  // namespace silica::vectors
