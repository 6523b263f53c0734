#pragma once

#include <numeric>
#include <vector>

#include "search/retrieve/term_postings.hpp"
#include "search/weights.hpp"

namespace silica::search {

/// A score, by signal.
struct ScoreBreakdown {
  std::array<float, k_signal_count> parts{};

  float& operator[](Signal signal) { return parts[signal]; }
  float operator[](Signal signal) const { return parts[signal]; }
  float total() const { return std::accumulate(parts.begin(), parts.end(), 0.0F); }
  /// Sets `signal` to the loss that leaves `kept` of the score. A phrase loses nothing, so it stays first.
  void discount(Signal signal, float kept) {
    parts[signal] = 0;
    parts[signal] = (kept - 1) * (total() - parts[k_phrase]);
  }
};

/// How many threads are worth starting for this many chunks or postings.
size_t threads_for(size_t work);

/// One query, looked up in one snapshot.
struct SearchContext {
  SearchContext(const index::Snapshot& searched, std::string_view text, const WeightTable& weight_table);

  /// A term's share of the query, so that a text with every term once scores 1 in prose and code alike.
  struct TermWeight {
    float in_chunk = 0;
    float in_file = 0;
  };

  /// The lane's weights at their scale, with those of the chunk and the window shifted to the file if that is short.
  Weights weights_for(const index::FileNorms& file) const;
  /// What is kept of the score of a file in this role.
  float role_multiplier(const index::FileNorms& file) const;

  const index::Snapshot& snapshot;
  const WeightTable& weights;
  index::CorpusStats stats;
  Query query;
  std::vector<TermPostings> terms;                      ///< As `query.terms`.
  std::array<std::vector<TermWeight>, 2> term_weights;  ///< By `is_code`, then as `terms`.
};

}  // namespace silica::search
