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
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

BackgroundEmbedder::State BackgroundEmbedder::state() {
  std::unique_lock lock(mutex_);
  changed_.wait_until(lock, busy_since_ + k_wait_for_model, [&] { return state_.index || state_.failure; });
  return state_;
}

BackgroundEmbedder::State BackgroundEmbedder::catch_up() {
  std::unique_lock lock(mutex_);
  if (passes_done_ == passes_wanted_) busy_since_ = std::chrono::steady_clock::now();
  const uint64_t pass = ++passes_wanted_;
  changed_.notify_all();
  changed_.wait_until(lock, busy_since_ + k_wait_for_pass, [&] { return passes_done_ >= pass; });
  return state_;
}

void BackgroundEmbedder::run_pass(const std::stop_token& stop) {
  if (!state_.index) {  // Only this thread sets it.
    const Download download{storage_, {}, stop};
    auto loaded = std::make_shared<DenseIndex>(index_.loader(), storage_, choice_, eager_ ? &download : nullptr);
    const std::scoped_lock lock(mutex_);
    state_.index = std::move(loaded);
    changed_.notify_all();
  }
  lower_thread_priority();
  DenseIndex& dense = *state_.index;
  if (!eager_ && !dense.was_embedded()) return;
  // The index comes first.
  while (!index_.scan()->changes.is_small()) {
    index_.reader();
    if (!sleep_unless_stopped(200ms, stop)) throw Stopped();
  }
  if (const auto reader = index_.reader(); !dense.vector_status(reader)->missing.empty())
    dense.catch_up(reader, {.stop = stop});
  const std::scoped_lock lock(mutex_);
  state_.has_caught_up = true;
}

void BackgroundEmbedder::run(const std::stop_token& stop) {
  std::chrono::seconds pause = k_first_pause_after_failure;
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return passes_wanted_ > passes_done_; }) && !stop.stop_requested()) {
    const uint64_t pass = passes_wanted_;
    std::exception_ptr failure;
    lock.unlock();
    try {
      index_.with_recovery([&] { run_pass(stop); });
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
    lock.lock();
    state_.failure = failure;
    passes_done_ = pass;
    changed_.notify_all();
    // Looking for a model in the cache costs nothing, so only other failures are tried ever more seldom.
    const bool rests = failure && (state_.index || eager_);
    if (rests) changed_.wait_for(lock, stop, pause, [] { return false; });
    pause = rests ? std::min(2 * pause, k_max_pause_after_failure) : k_first_pause_after_failure;
  }
}

}  // namespace silica::vectors
