#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "index/snapshot.hpp"

namespace silica::index {

/// The cosine of one query with every chunk of a snapshot that has a vector.
struct Similarities {
  struct File {
    FileRef ref;
    size_t first;  ///< This is the place of its first chunk in `cosines`.
    size_t count;
  };

  /// Returns the file's cosines by chunk. A chunk without a vector has exactly 0.
  std::span<const float> of(const File& file) const { return std::span(cosines).subspan(file.first, file.count); }
  /// Returns nothing if the file has no vectors.
  std::span<const float> of(FileRef ref) const {
    const auto found = std::ranges::lower_bound(files, ref, {}, &File::ref);
    return found != files.end() && found->ref == ref ? of(*found) : std::span<const float>();
  }

  std::vector<File> files;  ///< These are in order of `ref`.
  std::vector<float> cosines;
};

}  // namespace silica::index
