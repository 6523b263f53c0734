#pragma once

#include "vectors/embedding_status.hpp"

namespace silica::vectors {

struct EmbeddingJob {
  const Embedder& embedder;
  std::string_view prefix;
  const extract::Loader& loader;
  VectorStore& store;  ///< Its lock is held.
  std::function<void(const Progress&)> on_progress;
  std::stop_token stop;
};

/// Stores vectors for the files that lack them, and returns how many passages the model had to embed: one whose text is
/// unchanged keeps its vector. What was done is saved every few seconds, and before it throws Error or Stopped.
size_t embed_missing(const EmbeddingStatus& vector_status, const EmbeddingJob& job);

}  // namespace silica::vectors
