#include "vectors/background_embedder.hpp"

#include "util/threads.hpp"

namespace silica::vectors {
namespace {

using namespace std::chrono_literals;

constexpr auto k_wait_for_model = 1s;
constexpr auto k_wait_for_pass = 300ms;
constexpr auto k_first_pause_after_failure = 1s;
constexpr auto k_max_pause_after_failure = 300s;

}  // namespace

BackgroundEmbedder::BackgroundEmbedder(indexer::Indexer& index, Storage& storage, ModelChoice choice, bool eager)
    : index_(index),
      storage_(storage),
      choice_(std::move(choice)),
      eager_(eager),
      worker_([this](const std::stop_token& stop) { return run_and_record(stop); }) {}

BackgroundEmbedder::State BackgroundEmbedder::state() {
  std::unique_lock lock(mutex_);
  changed_.wait_until(lock, busy_since_ + k_wait_for_model, [&] { return state_.index || state_.failure; });
  return state_;
}

BackgroundEmbedder::State BackgroundEmbedder::catch_up() {
  std::unique_lock lock(mutex_);
  if (worker_.is_idle()) busy_since_ = BackgroundWorker::Clock::now();
  const auto deadline = busy_since_ + k_wait_for_pass;
  lock.unlock();
  worker_.request_and_wait(deadline);
  lock.lock();
  return state_;
}

void BackgroundEmbedder::run_pass(const std::stop_token& stop) {
  if (!state_.index) {  // Only this thread sets it.
    const Download download{storage_, {}, stop};
    auto loaded = std::make_shared<DenseIndex>(index_.loader(), storage_, choice_, eager_ ? &download : nullptr,
                                               Lifetime::resident);
    const std::scoped_lock lock(mutex_);
    state_.index = std::move(loaded);
    changed_.notify_all();
  }
  lower_thread_priority();
  DenseIndex& dense = *state_.index;
  if (!eager_ && !dense.was_embedded()) return;
  // The index comes first.
  while (index_.scan()->changes.is_bulk()) {
    index_.reader();
    if (!sleep_unless_stopped(200ms, stop)) throw Stopped();
  }
  if (const auto reader = index_.reader(); !dense.vector_status(reader)->missing.empty())
    dense.catch_up(reader, {.stop = stop});
  const std::scoped_lock lock(mutex_);
  state_.has_caught_up = true;
}

std::chrono::seconds BackgroundEmbedder::run_and_record(const std::stop_token& stop) {
  std::exception_ptr failure;
  try {
    index_.with_recovery([&] { run_pass(stop); });
  } catch (const std::exception&) {
    failure = std::current_exception();
  }
  const std::scoped_lock lock(mutex_);
  state_.failure = failure;
  changed_.notify_all();
  // Looking for a model in the cache costs nothing, so only other failures are tried ever more seldom.
  const bool rests = failure && (state_.index || eager_);
  return pause_ = rests ? std::clamp(2 * pause_, k_first_pause_after_failure, k_max_pause_after_failure) : 0s;
}

}  // namespace silica::vectors
