#pragma once

#include <span>

#include "indexer/indexer.hpp"
#include "vectors/vector_store.hpp"

namespace silica::vectors {

/// Which of a view's files have vectors, and where.
struct EmbeddingStatus {
  struct File {
    index::FileRef ref;
    VectorSet::Place place;
    size_t first_chunk;  ///< Among the chunks of all `files`.
  };

  EmbeddingStatus(std::shared_ptr<const indexer::IndexReader> covered_reader, std::shared_ptr<const VectorSet> stored);

  std::shared_ptr<const indexer::IndexReader> reader;
  std::shared_ptr<const VectorSet> vectors;
  std::vector<File> files;  ///< In order of `ref`.
  std::vector<index::FileRef> missing;
  size_t chunks = 0;
};

/// The cosine of one query with every covered chunk.
class Similarities {
 public:
  /// Throws `bad_argument` if the query's length is not that of the stored vectors.
  Similarities(std::shared_ptr<const EmbeddingStatus> vector_status, const Vector& query);

  const std::vector<EmbeddingStatus::File>& files() const { return vector_status_->files; }
  /// By chunk; exactly 0 for one without a vector.
  std::span<const float> of(const EmbeddingStatus::File& file) const {
    return std::span(cosines_).subspan(file.first_chunk, file.place.entry.row_count);
  }
  /// Empty if the file is not covered.
  std::span<const float> of(index::FileRef ref) const;

 private:
  std::shared_ptr<const EmbeddingStatus> vector_status_;
  std::vector<float> cosines_;
};

/// For when an endpoint serves another model under the old name.
Error other_dimensions(size_t given, size_t stored);

}  // namespace silica::vectors
