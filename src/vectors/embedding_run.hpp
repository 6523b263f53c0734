#pragma once

#include "vectors/embedding_status.hpp"

namespace silica::vectors {

struct EmbeddingJob {
  const Embedder& embedder;
  std::string_view prefix;
  const extract::Loader& loader;
  VectorStore& store;  ///< The caller must hold the store's lock.
  std::function<void(const Progress&)> on_progress;
  std::stop_token stop;
};

/// Stores vectors for the files that lack them, and returns how many passages the model embedded. A passage whose text
/// is unchanged reuses its vector. Progress is saved every few seconds, and before Error or Stopped is thrown.
size_t embed_missing(const EmbeddingStatus& vector_status, const EmbeddingJob& job);

}  // namespace silica::vectors
