#pragma once

#include <map>
#include <string>
#include <vector>

#include "rank/candidates.hpp"
#include "rank/texts.hpp"

namespace silica {

struct RankOptions {
  size_t hits = 5;
  size_t hits_per_file = 2;
  size_t width = 600;
  FileFilter admits;
  LaneWeights weights = ranking_weights();
  bool model_is_static = false;
};

/// Which of a query's terms something holds.
struct Evidence {
  std::vector<std::string> terms;  ///< In the query's spelling, sorted.
  double coverage = 0;             ///< Their share of the query's idf.
};

struct RankedHit {
  const OpenFile* file;
  uint32_t unit;
  Shares shares;
  Evidence evidence;
  Range window;
  std::vector<Range> marks;  ///< The matches in the window.
  std::optional<float> cosine;
};

struct RankedFile {
  std::string path;
  float score;
  Evidence evidence;
  std::optional<float> cosine;
};

/// It points into the `Texts` that it was made with.
struct Ranking {
  std::vector<RankedHit> hits;
  std::vector<RankedFile> files;
  std::vector<FileRef> matched_files;        ///< In order.
  std::vector<std::string> absent;           ///< From the whole index.
  std::vector<std::string> absent_in_scope;  ///< Only from the files that the filter admits.
  std::map<std::string, std::vector<std::string>> suggestions;
  std::vector<std::string> absent_phrases;  ///< From the files that the filter admits.
  bool phrases_truncated = false;           ///< More units had a phrase's words than were read.
};

/// Candidates from the postings, then the signals that need a path or a title, then those that need the text.
/// `similarities` may be null.
Ranking rank(const Snapshot& snapshot, Texts& texts, std::string_view query, const Similarities* similarities,
             const RankOptions& options);

}  // namespace silica
