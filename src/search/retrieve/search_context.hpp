#pragma once

#include <vector>

#include "search/retrieve/term_postings.hpp"
#include "search/score.hpp"
#include "search/weights.hpp"

namespace silica::search {

/// Returns how many threads are worth starting for this many chunks or postings.
size_t threads_for(size_t work);

/// One query, looked up in one snapshot.
struct SearchContext {
  SearchContext(const index::Snapshot& searched, std::string_view text, const WeightTable& weight_table,
                Quotes quotes = Quotes::phrases);

  /// A term's share of the query, so that a text with every term once scores 1 in prose and code alike.
  struct TermWeight {
    float in_chunk = 0;
    float in_file = 0;
  };

  /// Returns the weights for this file, at their scale. In a short file, weight moves from chunk and window to the
  /// file.
  Weights weights_for(const index::FileNorms& file) const;
  /// Returns the part of its score that a file in this role keeps.
  float role_multiplier(const index::FileNorms& file) const;

  const index::Snapshot& snapshot;
  const WeightTable& weights;
  index::CorpusStats stats;
  Query query;
  std::vector<TermPostings> terms;                      ///< These are in the order of `query.terms`.
  index::ByKind<std::vector<TermWeight>> term_weights;  ///< These are in the order of `terms`.
};

}  // namespace silica::search
