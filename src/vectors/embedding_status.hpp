#pragma once

#include <span>

#include "index/similarities.hpp"
#include "indexer/indexer.hpp"
#include "vectors/vector_store.hpp"

namespace silica::vectors {

/// Which of a reader's files have vectors, and where.
struct EmbeddingStatus {
  struct File {
    index::FileRef ref;
    VectorSet::Place place;
    size_t first_chunk;  ///< This counts among the chunks of all `files`.
  };

  EmbeddingStatus(std::shared_ptr<const indexer::IndexReader> covered_reader, std::shared_ptr<const VectorSet> stored);

  std::shared_ptr<const indexer::IndexReader> reader;
  std::shared_ptr<const VectorSet> vectors;
  std::vector<File> files;  ///< These are in order of `ref`.
  std::vector<index::FileRef> missing;
  size_t chunks = 0;
};

/// Throws `bad_argument` if the length of the query is not that of the stored vectors.
index::Similarities compare_with(const EmbeddingStatus& status, const Vector& query);

/// This is the error for an endpoint that serves another model under the old name.
Error other_dimensions(size_t given, size_t stored);

}  // namespace silica::vectors
