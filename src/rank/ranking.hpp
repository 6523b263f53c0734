#pragma once

#include <string>
#include <vector>

#include "rank/candidates.hpp"
#include "rank/texts.hpp"
#include "rank/window.hpp"

namespace silica {

struct RankOptions {
  size_t hits = 5;
  size_t hits_per_file = 2;
  size_t width = 600;
  FileFilter admits;
};

/// Which of a query's terms something holds.
struct Evidence {
  std::vector<std::string> terms;  ///< In the query's spelling, sorted.
  double coverage = 0;             ///< Their share of the query's idf.
};

struct RankedHit {
  const OpenFile* file;
  uint32_t unit;
  float score;
  Evidence evidence;
  Range window;
  std::vector<Range> marks;  ///< The matches in the window.
};

struct RankedFile {
  const OpenFile* file;
  float score;
  Evidence evidence;
};

/// It points into the `Texts` that it was made with.
struct Ranking {
  std::vector<RankedHit> hits;
  std::vector<RankedFile> files;
  std::vector<FileRef> matched_files;        ///< In order.
  std::vector<std::string> absent;           ///< From the whole index.
  std::vector<std::string> absent_in_scope;  ///< Only from the files that the filter admits.
};

Ranking rank(const Snapshot& snapshot, Texts& texts, std::string_view query, const RankOptions& options);

/// Takes hits in the given order, within the limits on hits and hits per file, and none that overlaps an earlier one.
std::vector<RankedHit> select_hits(std::vector<RankedHit> hits, const RankOptions& options);

}  // namespace silica
