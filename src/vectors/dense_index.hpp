#pragma once

#include "vectors/embedders.hpp"
#include "vectors/embedding_status.hpp"

namespace silica::vectors {

struct CatchUp {
  std::chrono::milliseconds timeout = FolderLock::k_forever;  ///< With another process that is embedding.
  bool rebuild = false;
  std::function<void(const Progress&)> on_progress;
  std::stop_token stop;
};

/// A loaded model with its vectors of one root. It can be used from several threads.
class DenseIndex {
 public:
  /// Throws as `load_embedder` does.
  DenseIndex(const extract::Loader& loader, Storage& storage, ModelChoice choice, const Download* download,
             Lifetime lifetime = Lifetime::one_call);

  const ModelChoice& choice() const { return choice_; }
  bool is_static() const { return embedder_->traits().is_static; }
  /// Whether the root was embedded with this model, even if the vectors are lost.
  bool was_embedded();
  /// Throws `consent_required` if the model is on a host that may not have the text.
  void check_consent() const;

  std::shared_ptr<const EmbeddingStatus> vector_status(const std::shared_ptr<const indexer::IndexReader>& reader);
  /// Embeds what the view's files lack, and returns how many passages that took. Throws Error or Stopped.
  size_t catch_up(const std::shared_ptr<const indexer::IndexReader>& reader, const CatchUp& options);
  std::vector<index::Similarities> compare(const std::shared_ptr<const EmbeddingStatus>& vector_status,
                                           std::span<const std::string> queries) const;

 private:
  const extract::Loader& loader_;
  ModelChoice choice_;
  std::unique_ptr<Embedder> embedder_;
  VectorStore store_;
  std::mutex mutex_;
  std::shared_ptr<const EmbeddingStatus> vector_status_;
};

}  // namespace silica::vectors
