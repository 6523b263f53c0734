#pragma once

#include <functional>
#include <span>
#include <vector>

#include "search/retrieve/search_context.hpp"
#include "vectors/embedding_status.hpp"

namespace silica::search {

/// Null admits every file.
using FileFilter = std::function<bool(index::FileRef)>;

/// The dense leg's part of a score. The cosines of the nearest chunks are spread from 0 to 1 and weighted; all other
/// chunks get nothing.
class DenseCandidates {
 public:
  struct Chunk {
    index::FileRef file;
    uint32_t number;
    float dense_score;
  };

  /// Without vectors.
  DenseCandidates() = default;
  DenseCandidates(const SearchContext& search, const vectors::Similarities& similarities, bool is_static,
                  const FileFilter& filter);

  /// In order of file and number.
  std::span<const Chunk> chunks() const { return chunks_; }
  /// The share of a chunk with all the query's words in a file whose vectors are still to come, which must not sink for
  /// that.
  float imputed_score(index::FileRef file, const index::FileNorms& record) const;

 private:
  const vectors::Similarities* similarities_ = nullptr;
  std::array<float, 2> weights_{};  ///< By `is_code`.
  std::vector<Chunk> chunks_;
};

}  // namespace silica::search
