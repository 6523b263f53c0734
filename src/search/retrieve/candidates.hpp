#pragma once

#include <vector>

#include "search/retrieve/dense_candidates.hpp"

namespace silica::search {

struct ScoredChunk {
  uint32_t number = 0;  ///< The number counts within its file.
  ScoreBreakdown breakdown;
};

struct Candidate {
  index::FileRef file;
  float score = 0;                  ///< This is the score of its best chunk.
  std::vector<ScoredChunk> chunks;  ///< These are its best chunks, best first.
};

struct Candidates {
  std::vector<Candidate> best;                ///< These are sorted by score, then by path.
  std::vector<index::FileRef> matched_files;  ///< These are in order.
};

struct CandidateRequest {
  const FileFilter& filter;
  size_t files = 0;
  size_t chunks_per_file = 0;
  /// This scores on one thread, without skipping the files that cannot be among the best. Tests compare the two ways.
  bool exhaustive = false;
};

/// Scores every chunk that holds a term or is near, without its text. `k_definition` and `k_phrase` are only estimates
/// here: the chunk's name has the identifier's words, and the chunk has the phrases' terms.
Candidates find_candidates(const SearchContext& search, const DenseCandidates& dense, const CandidateRequest& request);

}  // namespace silica::search
