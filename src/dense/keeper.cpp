#include "dense/keeper.hpp"

#include "base/threads.hpp"

namespace silica {
namespace {

using namespace std::chrono_literals;

constexpr auto k_wait_for_model = 1s;
constexpr auto k_wait_for_round = 300ms;
constexpr auto k_first_pause_after_failure = 1s;
constexpr auto k_longest_pause_after_failure = 300s;

}  // namespace

VectorKeeper::VectorKeeper(LiveIndex& index, Storage& storage, ModelChoice choice, bool eager)
    : index_(index),
      storage_(storage),
      choice_(std::move(choice)),
      eager_(eager),
      thread_([this](const std::stop_token& stop) { run(stop); }) {}

VectorKeeper::State VectorKeeper::state() {
  std::unique_lock lock(mutex_);
  changed_.wait_until(lock, busy_since_ + k_wait_for_model, [&] { return state_.index || state_.failure; });
  return state_;
}

VectorKeeper::State VectorKeeper::catch_up() {
  std::unique_lock lock(mutex_);
  if (rounds_done_ == rounds_wanted_) busy_since_ = std::chrono::steady_clock::now();
  const uint64_t round = ++rounds_wanted_;
  changed_.notify_all();
  changed_.wait_until(lock, busy_since_ + k_wait_for_round, [&] { return rounds_done_ >= round; });
  return state_;
}

void VectorKeeper::run_round(const std::stop_token& stop) {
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
  while (!index_.survey()->plan.is_small()) {
    index_.view();
    if (!sleep_unless_stopped(200ms, stop)) throw Stopped();
  }
  if (const auto view = index_.view(); !dense.coverage(view)->missing.empty()) dense.catch_up(view, {.stop = stop});
  const std::scoped_lock lock(mutex_);
  state_.has_caught_up = true;
}

void VectorKeeper::run(const std::stop_token& stop) {
  std::chrono::seconds pause = k_first_pause_after_failure;
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return rounds_wanted_ > rounds_done_; }) && !stop.stop_requested()) {
    const uint64_t round = rounds_wanted_;
    std::exception_ptr failure;
    lock.unlock();
    try {
      index_.with_recovery([&] { run_round(stop); });
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
    lock.lock();
    state_.failure = failure;
    rounds_done_ = round;
    changed_.notify_all();
    // Looking for a model in the cache costs nothing, so only other failures are tried ever more seldom.
    const bool rests = failure && (state_.index || eager_);
    if (rests) changed_.wait_for(lock, stop, pause, [] { return false; });
    pause = rests ? std::min(2 * pause, k_longest_pause_after_failure) : k_first_pause_after_failure;
  }
}

}  // namespace silica
