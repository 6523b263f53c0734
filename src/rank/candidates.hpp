#pragma once

#include <functional>
#include <vector>

#include "rank/matches.hpp"

namespace silica {

struct ScoredUnit {
  uint32_t number = 0;  ///< Within its file.
  float score = 0;
};

struct Candidate {
  FileRef file;
  std::vector<ScoredUnit> units;  ///< Its best, best first.

  float score() const { return units.front().score; }
};

struct Candidates {
  std::vector<Candidate> best;         ///< By score, then by path.
  std::vector<FileRef> matched_files;  ///< In order.
};

/// Null admits every file.
using FileFilter = std::function<bool(FileRef)>;

/// Scores every unit that holds a term by BM25F, blended with its file's score, from the index alone.
Candidates find_candidates(const Snapshot& snapshot, const std::vector<TermMatches>& terms, const FileFilter& admits,
                           size_t file_count, size_t units_per_file);

}  // namespace silica
