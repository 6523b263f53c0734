#pragma once

#include "silica/index.hpp"
#include "silica/search.hpp"
#include "silica/vault.hpp"
#include "vectors/background_embedder.hpp"

namespace silica::vectors {

struct DenseAnswer {
  DenseStatus status;
  std::vector<index::Similarities> similarities;  ///< One for each query if the state is `ready`; else none.
  bool is_static = false;
};

/// Search's use of vectors, with whichever model is chosen for the root now. It can be used from several threads.
class DenseRetriever {
 public:
  DenseRetriever(indexer::Indexer& index, Storage& storage, VaultOptions options);

  /// No fault of a model fails a search: the status tells of it.
  DenseAnswer compare(const std::shared_ptr<const indexer::IndexReader>& reader, std::span<const std::string> queries);
  /// Embeds all that lacks vectors, however long it takes, and remembers the model.
  Embeddings embed(const IndexRequest& request);

 private:
  std::optional<ModelChoice> choice() const { return choose_model(index_.loader().workspace(), options_.hybrid); }
  std::shared_ptr<BackgroundEmbedder> background_for(const ModelChoice& choice);
  std::shared_ptr<DenseIndex> loaded_for(const ModelChoice& choice);
  DenseAnswer compare_watching(const ModelChoice& choice, const std::shared_ptr<const indexer::IndexReader>& reader,
                               std::span<const std::string> queries);
  DenseAnswer compare_one_shot(const ModelChoice& choice, const std::shared_ptr<const indexer::IndexReader>& reader,
                               std::span<const std::string> queries);

  indexer::Indexer& index_;
  Storage& storage_;
  VaultOptions options_;
  std::mutex mutex_;
  std::shared_ptr<DenseIndex> loaded_;
  std::shared_ptr<BackgroundEmbedder> background_;
};

}  // namespace silica::vectors
