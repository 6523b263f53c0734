#include "vectors/dense_retriever.hpp"

#include "util/http.hpp"
#include "util/log.hpp"
#include "util/strings.hpp"
#include "util/threads.hpp"
#include "vectors/consent.hpp"

namespace silica::vectors {
namespace {

using namespace std::chrono_literals;

/// How long a shell search spends on the vectors of edited files.
constexpr auto k_time_for_edits = 2s;

enum class DenseState { warming, failed, no_vectors, consent_required, ready };

DenseStatus status_of(DenseState state, const std::string& hint) {
  constexpr std::array k_state_names{"warming", "failed", "no_vectors", "consent_required", "ready"};
  return {k_state_names[static_cast<size_t>(state)], hint};
}

DenseStatus status_of(DenseState state, const std::string& hint, const EmbeddingStatus& vector_status) {
  return {status_of(state, hint).state, hint, vector_status.files.size(), vector_status.missing.size()};
}

DenseAnswer no_vectors(const ModelChoice& choice) {
  return {status_of(DenseState::no_vectors,
                    str_cat("this root has no vectors from ", choice.model, "; run `silica-core index --embed`"))};
}

/// Whether at most one file in `parts` lacks vectors.
bool lacks_few(const EmbeddingStatus& vector_status, size_t parts) {
  return vector_status.missing.size() * parts <= vector_status.missing.size() + vector_status.files.size();
}

DenseAnswer ready(const DenseIndex& dense, const std::shared_ptr<const EmbeddingStatus>& vector_status,
                  std::span<const std::string> queries) {
  return {status_of(DenseState::ready, "", *vector_status), dense.compare(vector_status, queries), dense.is_static()};
}

}  // namespace

DenseRetriever::DenseRetriever(indexer::Indexer& index, Storage& storage, VaultOptions options)
    : index_(index), storage_(storage), options_(std::move(options)) {
  if (const auto chosen = options_.resident ? choice() : std::nullopt) background_for(*chosen);
}

std::shared_ptr<BackgroundEmbedder> DenseRetriever::background_for(const ModelChoice& choice) {
  const std::scoped_lock lock(mutex_);
  if (!background_ || background_->choice() != choice)
    background_ = std::make_shared<BackgroundEmbedder>(index_, storage_, choice, options_.hybrid);
  return background_;
}

std::shared_ptr<DenseIndex> DenseRetriever::loaded_for(const ModelChoice& choice) {
  const std::scoped_lock lock(mutex_);
  if (!loaded_ || loaded_->choice() != choice)
    loaded_ = std::make_shared<DenseIndex>(index_.loader(), storage_, choice, nullptr);
  return loaded_;
}

DenseAnswer DenseRetriever::compare(const std::shared_ptr<const indexer::IndexReader>& reader,
                                    std::span<const std::string> queries) {
  const auto chosen = choice();
  if (!chosen && is_choice_damaged(index_.loader().workspace()))
    return {status_of(DenseState::failed, str_cat(k_damaged_choice, "; ", k_choose_again))};
  if (!chosen) return {};
  try {
    return options_.resident ? compare_watching(*chosen, reader, queries) : compare_one_shot(*chosen, reader, queries);
  } catch (const Corrupt&) {
    throw;  // The damage is the index's, which can repair itself.
  } catch (const ModelLoading& error) {
    return {status_of(DenseState::warming, error.what())};
  } catch (const NotDownloaded& error) {
    return {status_of(DenseState::no_vectors, error.what())};
  } catch (const Error& error) {
    return {status_of(error.code() == ErrorCode::consent_required ? DenseState::consent_required : DenseState::failed,
                      error.what())};
  }
}

DenseAnswer DenseRetriever::compare_one_shot(const ModelChoice& choice,
                                             const std::shared_ptr<const indexer::IndexReader>& reader,
                                             std::span<const std::string> queries) {
  const auto dense = loaded_for(choice);
  if (!dense->was_embedded()) return no_vectors(choice);
  dense->check_consent();
  if (!dense->vector_status(reader)->missing.empty()) {
    try {
      const Timeout timeout(k_time_for_edits);
      dense->catch_up(reader, {.timeout = 0s, .stop = timeout.token()});
    } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): `pending` tells what is left
    } catch (const SystemError& error) {
      log_warning(str_cat("vectors are not saved: ", error.what()));
    }
  }
  const auto vector_status = dense->vector_status(reader);
  if (lacks_few(*vector_status, 2)) return ready(*dense, vector_status, queries);
  return {status_of(DenseState::no_vectors, "most files have no vectors yet; run `silica-core index --embed`",
                    *vector_status)};
}

DenseAnswer DenseRetriever::compare_watching(const ModelChoice& choice,
                                             const std::shared_ptr<const indexer::IndexReader>& reader,
                                             std::span<const std::string> queries) {
  const auto background = background_for(choice);
  BackgroundEmbedder::State state = background->state();
  if (!state.index || !state.index->vector_status(reader)->missing.empty()) state = background->catch_up();
  if (!state.index) {
    if (state.failure) std::rethrow_exception(state.failure);
    return {status_of(DenseState::warming, str_cat(choice.model, " is being loaded; search is lexical meanwhile"))};
  }
  if (!options_.hybrid && !state.index->was_embedded()) return no_vectors(choice);
  state.index->check_consent();
  const auto vector_status = state.index->vector_status(reader);
  // The first pass is waited for almost to its end. Later gaps are the latest edits.
  const bool is_usable =
      state.has_caught_up ? lacks_few(*vector_status, 2) : lacks_few(*vector_status, 20) && reader->status.pending == 0;
  if (is_usable) return ready(*state.index, vector_status, queries);
  if (state.failure) std::rethrow_exception(state.failure);
  return {status_of(DenseState::warming, "vectors are being made; search is lexical meanwhile", *vector_status)};
}

Embeddings DenseRetriever::embed(const IndexRequest& request) {
  const workspace::Workspace& workspace = index_.loader().workspace();
  const auto chosen = choice();
  if (!chosen) {
    throw bad_argument(str_cat("no embedding model is chosen; set SILICA_EMBEDDING_MODEL to ", k_default_static_model,
                               " or onnx/Xenova/all-MiniLM-L6-v2, or set SILICA_EMBEDDING_BASE_URL"));
  }
  if (request.allow_remote && !chosen->base_url.empty())
    grant_consent(workspace.settings, storage_, host_of(chosen->base_url));
  const Download download{storage_, options_.on_progress, request.stop};
  DenseIndex dense(index_.loader(), storage_, *chosen, &download);
  const auto reader = index_.reader(request.stop);
  // The choice is stored as soon as the model has worked, so that an interrupted run resumes with it.
  bool is_remembered = false;
  const auto on_progress = [&](const Progress& progress) {
    if (!std::exchange(is_remembered, true)) remember_choice(workspace, storage_, *chosen);
    if (options_.on_progress) options_.on_progress(progress);
  };
  const size_t embedded =
      dense.catch_up(reader, {.rebuild = request.rebuild, .on_progress = on_progress, .stop = request.stop});
  if (!is_remembered) remember_choice(workspace, storage_, *chosen);
  const auto vector_status = dense.vector_status(reader);
  Embeddings report{.docs = vector_status->files.size(), .embedded = embedded, .model = chosen->model};
  for (const EmbeddingStatus::File& file : vector_status->files)
    report.sections += file.place.file->vector_count(file.place.entry);
  return report;
}

}  // namespace silica::vectors
