#pragma once

#include <condition_variable>

#include "util/background_worker.hpp"
#include "vectors/dense_index.hpp"

namespace silica::vectors {

/// A server's thread that loads a model and keeps its vectors current, at low priority.
class BackgroundEmbedder {
 public:
  struct State {
    std::shared_ptr<DenseIndex> index;  ///< It is null until the model is loaded.
    bool has_caught_up = false;         ///< A pass has embedded everything at least once.
    std::exception_ptr failure;         ///< This is why the last pass failed, if it did.
  };

  /// Only if `eager` does it download a model, or embed a root that has no vectors yet.
  BackgroundEmbedder(indexer::Indexer& index, Storage& storage, ModelChoice choice, bool eager);

  const ModelChoice& choice() const { return choice_; }
  /// Waits a moment for a model that is being loaded.
  State state();
  /// Asks for a pass, and waits a moment for it unless a long one is under way or the last one failed.
  State catch_up();

 private:
  std::chrono::seconds run_and_record(const std::stop_token& stop);
  void run_pass(const std::stop_token& stop);

  indexer::Indexer& index_;
  Storage& storage_;
  ModelChoice choice_;
  bool eager_;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  State state_;
  BackgroundWorker::Clock::time_point busy_since_ = BackgroundWorker::Clock::now();
  std::chrono::seconds pause_{};  ///< This is how long the worker rested after its last pass. Only it uses this.
  BackgroundWorker worker_;       ///< It comes last, so that it ends before what it uses.
};

}  // namespace silica::vectors
