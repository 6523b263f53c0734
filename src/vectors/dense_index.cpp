#include "vectors/dense_index.hpp"

#include "util/hash.hpp"
#include "util/http.hpp"
#include "vectors/consent.hpp"
#include "vectors/embedding_run.hpp"

namespace silica::vectors {

DenseIndex::DenseIndex(const extract::Loader& loader, Storage& storage, ModelChoice choice, const Download* download,
                       Lifetime lifetime)
    : loader_(loader),
      choice_(std::move(choice)),
      embedder_(load_embedder(loader.workspace().settings, choice_, download, lifetime)),
      store_(loader.workspace(), storage, hash_bytes(choice_.document_prefix, embedder_->traits().identity)) {}

bool DenseIndex::was_embedded() {
  return store_.load()->exists() || (store_.has_folder() && remembered_choice(loader_.workspace()) == choice_);
}

void DenseIndex::check_consent() const {
  if (!choice_.base_url.empty()) require_consent(loader_.workspace().settings, host_of(choice_.base_url));
}

std::shared_ptr<const EmbeddingStatus> DenseIndex::vector_status(
    const std::shared_ptr<const indexer::IndexReader>& reader) {
  auto vectors = store_.load();
  const std::scoped_lock lock(mutex_);
  if (!vector_status_ || vector_status_->reader != reader || vector_status_->vectors != vectors)
    vector_status_ = std::make_shared<EmbeddingStatus>(reader, std::move(vectors));
  return vector_status_;
}

size_t DenseIndex::catch_up(const std::shared_ptr<const indexer::IndexReader>& reader, const CatchUp& options) {
  check_consent();
  const auto lock = store_.lock(options.timeout, options.stop);
  if (!lock) throw Stopped();
  if (options.rebuild) {
    embedder_->embed(std::array{std::string("test")},
                     options.stop);  // The old vectors stay if no new ones can be made.
    store_.clear();
  }
  const size_t embedded = embed_missing(*vector_status(reader), {*embedder_, choice_.document_prefix, loader_, store_,
                                                                 options.on_progress, options.stop});
  // Files that are still to be indexed may want vectors that seem dead now.
  if (const auto covered = vector_status(reader); reader->status.pending == 0 && covered->missing.empty()) {
    std::unordered_set<uint64_t> live_keys;
    for (const EmbeddingStatus::File& file : covered->files) live_keys.insert(file.place.entry.key);
    store_.compact(live_keys);
  }
  return embedded;
}

std::vector<index::Similarities> DenseIndex::compare(const std::shared_ptr<const EmbeddingStatus>& vector_status,
                                                     std::span<const std::string> queries) const {
  std::vector<std::string> texts;
  for (const std::string& query : queries) texts.push_back(choice_.query_prefix + query);
  std::vector<index::Similarities> all;
  for (const Vector& vector : embedder_->embed_queries(texts)) all.push_back(compare_with(*vector_status, vector));
  return all;
}

}  // namespace silica::vectors
