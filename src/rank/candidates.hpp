#pragma once

#include <vector>

#include "rank/nearness.hpp"

namespace silica {

struct ScoredUnit {
  uint32_t number = 0;  ///< Within its file.
  Shares shares;
};

struct Candidate {
  FileRef file;
  float score = 0;                ///< Of its best unit.
  std::vector<ScoredUnit> units;  ///< Its best, best first.
};

struct Candidates {
  std::vector<Candidate> best;         ///< By score, then by path.
  std::vector<FileRef> matched_files;  ///< In order.
};

struct CandidateRequest {
  const FileFilter& admits;
  size_t files = 0;
  size_t units_per_file = 0;
  /// On one thread, and without skipping the files that cannot be among the best. Tests compare the two ways.
  bool is_plain = false;
};

/// Scores every unit that holds a term or is near, without its text. `k_definition` and `k_phrase` are only estimates
/// here: the unit's name has the identifier's words, and the unit has the phrases' terms.
Candidates find_candidates(const SearchContext& search, const Nearness& nearness, const CandidateRequest& request);

}  // namespace silica
