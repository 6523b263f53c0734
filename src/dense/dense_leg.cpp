#include "dense/dense_leg.hpp"

#include "base/http.hpp"
#include "base/log.hpp"
#include "base/strings.hpp"
#include "base/threads.hpp"
#include "dense/consent.hpp"

namespace silica {
namespace {

using namespace std::chrono_literals;

/// How long a shell search spends on the vectors of edited files.
constexpr auto k_time_for_edits = 2s;

DenseStatus status_of(const std::string& state, const std::string& hint, const Coverage& coverage) {
  return {state, hint, coverage.files.size(), coverage.missing.size()};
}

DenseAnswer no_vectors(const ModelChoice& choice) {
  return {{"no_vectors", cat("this root has no vectors from ", choice.model, "; run `silica-core index --embed`")}};
}

/// Whether at most one file in `parts` lacks vectors.
bool lacks_few(const Coverage& coverage, size_t parts) {
  return coverage.missing.size() * parts <= coverage.missing.size() + coverage.files.size();
}

DenseAnswer ready(const DenseIndex& dense, const std::shared_ptr<const Coverage>& coverage,
                  std::span<const std::string> queries) {
  return {status_of("ready", "", *coverage), dense.compare(coverage, queries), dense.is_static()};
}

}  // namespace

DenseLeg::DenseLeg(LiveIndex& index, Storage& storage, VaultOptions options)
    : index_(index), storage_(storage), options_(std::move(options)) {
  if (const auto chosen = options_.resident ? choice() : std::nullopt) keeper_for(*chosen);
}

std::shared_ptr<VectorKeeper> DenseLeg::keeper_for(const ModelChoice& choice) {
  const std::scoped_lock lock(mutex_);
  if (!keeper_ || keeper_->choice() != choice)
    keeper_ = std::make_shared<VectorKeeper>(index_, storage_, choice, options_.hybrid);
  return keeper_;
}

std::shared_ptr<DenseIndex> DenseLeg::loaded_for(const ModelChoice& choice) {
  const std::scoped_lock lock(mutex_);
  if (!loaded_ || loaded_->choice() != choice)
    loaded_ = std::make_shared<DenseIndex>(index_.loader(), storage_, choice, nullptr);
  return loaded_;
}

DenseAnswer DenseLeg::compare(const std::shared_ptr<const View>& view, std::span<const std::string> queries) {
  const auto chosen = choice();
  if (!chosen && is_choice_damaged(index_.loader().workspace()))
    return {{"failed", cat(k_damaged_choice, "; ", k_choose_again)}};
  if (!chosen) return {};
  try {
    return options_.resident ? compare_resident(*chosen, view, queries) : compare_one_shot(*chosen, view, queries);
  } catch (const Corrupt&) {
    throw;  // It is the index's, which can mend itself.
  } catch (const NotDownloaded& error) {
    return {{"no_vectors", error.what()}};
  } catch (const Error& error) {
    return {{error.code() == ErrorCode::consent_required ? "consent_required" : "failed", error.what()}};
  }
}

DenseAnswer DenseLeg::compare_one_shot(const ModelChoice& choice, const std::shared_ptr<const View>& view,
                                       std::span<const std::string> queries) {
  const auto dense = loaded_for(choice);
  if (!dense->was_embedded()) return no_vectors(choice);
  dense->check_consent();
  if (!dense->coverage(view)->missing.empty()) {
    try {
      const Timeout timeout(k_time_for_edits);
      dense->catch_up(view, {.patience = 0s, .stop = timeout.token()});
    } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): `pending` tells what is left
    } catch (const SystemError& error) {
      log_warning(cat("vectors are not saved: ", error.what()));
    }
  }
  const auto coverage = dense->coverage(view);
  if (lacks_few(*coverage, 2)) return ready(*dense, coverage, queries);
  return {status_of("no_vectors", "most files have no vectors yet; run `silica-core index --embed`", *coverage)};
}

DenseAnswer DenseLeg::compare_resident(const ModelChoice& choice, const std::shared_ptr<const View>& view,
                                       std::span<const std::string> queries) {
  const auto keeper = keeper_for(choice);
  VectorKeeper::State state = keeper->state();
  if (!state.index || !state.index->coverage(view)->missing.empty()) state = keeper->catch_up();
  if (!state.index) {
    if (state.failure) std::rethrow_exception(state.failure);
    return {{"warming", cat(choice.model, " is being loaded; search is lexical meanwhile")}};
  }
  if (!options_.hybrid && !state.index->was_embedded()) return no_vectors(choice);
  state.index->check_consent();
  const auto coverage = state.index->coverage(view);
  // The first pass is waited for almost to its end. Later gaps are the latest edits.
  const bool is_usable =
      state.has_caught_up ? lacks_few(*coverage, 2) : lacks_few(*coverage, 20) && view->status.pending == 0;
  if (is_usable) return ready(*state.index, coverage, queries);
  if (state.failure) std::rethrow_exception(state.failure);
  return {status_of("warming", "vectors are being made; search is lexical meanwhile", *coverage)};
}

Embeddings DenseLeg::embed(const IndexRequest& request) {
  const Workspace& workspace = index_.loader().workspace();
  const auto chosen = choice();
  if (!chosen) {
    throw bad_argument(cat("no embedding model is chosen; set SILICA_EMBEDDING_MODEL to ", k_default_static_model,
                           " or onnx/Xenova/all-MiniLM-L6-v2, or set SILICA_EMBEDDING_BASE_URL"));
  }
  if (request.allow_remote && !chosen->base_url.empty())
    grant_consent(workspace.settings, storage_, host_of(chosen->base_url));
  const Download download{storage_, options_.on_progress, {}};
  DenseIndex dense(index_.loader(), storage_, *chosen, &download);
  const auto view = index_.view();
  // As soon as the model has worked, so that an interrupted run resumes with it.
  bool is_remembered = false;
  const auto on_progress = [&](const Progress& progress) {
    if (!std::exchange(is_remembered, true)) remember_choice(workspace, storage_, *chosen);
    if (options_.on_progress) options_.on_progress(progress);
  };
  const size_t embedded = dense.catch_up(view, {.rebuild = request.rebuild, .on_progress = on_progress});
  if (!is_remembered) remember_choice(workspace, storage_, *chosen);
  const auto coverage = dense.coverage(view);
  Embeddings report{.docs = coverage->files.size(), .embedded = embedded, .model = chosen->model};
  for (const Coverage::File& file : coverage->files) report.sections += file.place.file->vector_count(file.place.entry);
  return report;
}

}  // namespace silica
