#pragma once

#include <condition_variable>
#include <thread>

#include "vectors/dense_index.hpp"

namespace silica::vectors {

/// A server's thread that loads a model and keeps its vectors current, at low priority.
class BackgroundEmbedder {
 public:
  struct State {
    std::shared_ptr<DenseIndex> index;  ///< Null until the model is loaded.
    bool has_caught_up = false;         ///< At least once.
    std::exception_ptr failure;         ///< Of the last pass.
  };

  /// Only if `eager` does it download a model, or embed a root that has no vectors yet.
  BackgroundEmbedder(indexer::Indexer& index, Storage& storage, ModelChoice choice, bool eager);

  const ModelChoice& choice() const { return choice_; }
  /// Waits a moment for a model that is being loaded.
  State state();
  /// Asks for a pass, and waits a moment for it unless a long one is under way or the last one failed.
  State catch_up();

 private:
  void run(const std::stop_token& stop);
  void run_pass(const std::stop_token& stop);

  indexer::Indexer& index_;
  Storage& storage_;
  ModelChoice choice_;
  bool eager_;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  State state_;
  uint64_t passes_wanted_ = 1;
  uint64_t passes_done_ = 0;
  std::chrono::steady_clock::time_point busy_since_ = std::chrono::steady_clock::now();
  std::jthread thread_;  ///< Last, so that it ends before what it uses.
};

}  // namespace silica::vectors
