#pragma once

#include <functional>
#include <span>
#include <vector>

#include "index/similarities.hpp"
#include "search/retrieve/search_context.hpp"

namespace silica::search {

/// An empty filter lets every file through.
using FileFilter = std::function<bool(index::FileRef)>;

/// The vectors' part of a score. The cosines of the nearest chunks are spread from 0 to 1 and weighted; all other
/// chunks get nothing.
class DenseCandidates {
 public:
  struct Chunk {
    index::FileRef file;
    uint32_t number;
    float dense_score;
  };

  /// This one has no vectors, and adds nothing to any score.
  DenseCandidates() = default;
  DenseCandidates(const SearchContext& search, const index::Similarities& similarities, bool is_static,
                  const FileFilter& filter);

  /// The chunks are in order of file and number.
  std::span<const Chunk> chunks() const { return chunks_; }
  /// A file whose vectors are not made yet must not sink for that. This returns the dense score that is assumed for a
  /// chunk of it that has all of the query's words, and 0 for any other file.
  float imputed_score(index::FileRef file, const index::FileNorms& record) const;

 private:
  const index::Similarities* similarities_ = nullptr;
  index::ByKind<float> weights_;
  index::ByKind<float> imputed_;
  std::vector<Chunk> chunks_;
};

}  // namespace silica::search
