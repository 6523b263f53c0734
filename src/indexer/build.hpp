#pragma once

#include <chrono>
#include <functional>
#include <stop_token>

#include "extract/loader.hpp"
#include "indexer/planner.hpp"
#include "indexer/segment_builder.hpp"

namespace silica::indexer {

struct BuildOptions {
  /// How soon the first work is handed over. The wait doubles each time.
  std::chrono::milliseconds first_flush{10'000};
  std::function<void(const Progress&)> on_progress;
  std::stop_token stop;
  bool answers_meanwhile = false;
  bool puts_off_slow_documents = true;
  bool reuses_work = true;
};

/// Reads and analyses the jobs' files on all cores. Each thread hands its builder to `flush` when that is full, old
/// or finished, which bounds both memory and the work that a kill can lose. On a stop it hands over what it has.
/// Returns the jobs that it put off as SlowDocuments.
std::vector<const ChangeSet::Job*> build_segments(const extract::Loader& loader,
                                                  const std::vector<ChangeSet::Job>& jobs, const BuildOptions& options,
                                                  const std::function<void(const SegmentBuilder&)>& flush);

}  // namespace silica::indexer
