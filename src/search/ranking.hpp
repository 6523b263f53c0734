#pragma once

#include <map>
#include <string>
#include <vector>

#include "search/document_cache.hpp"
#include "search/retrieve/candidates.hpp"

namespace silica::search {

struct RankOptions {
  size_t hits = 5;
  size_t hits_per_file = 2;
  size_t width = 600;
  FileFilter filter;
  WeightTable weights = ranking_weights();
  bool model_is_static = false;
};

/// Which of a query's terms something holds.
struct TermCoverage {
  std::vector<std::string> terms;  ///< In the query's spelling, sorted.
  double coverage = 0;             ///< Their share of the query's idf.
};

struct RankedHit {
  const LoadedDocument* file;
  uint32_t chunk;
  ScoreBreakdown breakdown;
  TermCoverage term_coverage;
  Range window;
  std::vector<Range> marks;  ///< The matches in the window.
  std::optional<float> cosine;
};

struct RankedFile {
  std::string path;
  float score;
  TermCoverage term_coverage;
  std::optional<float> cosine;
};

/// It points into the `DocumentCache` that it was made with.
struct Ranking {
  std::vector<RankedHit> hits;
  std::vector<RankedFile> files;
  std::vector<index::FileRef> matched_files;  ///< In order.
  std::vector<std::string> absent;            ///< From the whole index.
  std::vector<std::string> absent_in_scope;   ///< Only from the files that the filter admits.
  std::map<std::string, std::vector<std::string>> suggestions;
  std::vector<std::string> absent_phrases;  ///< From the files that the filter admits.
  bool phrases_truncated = false;           ///< More chunks had a phrase's words than were read.
};

/// Candidates from the postings, then the signals that need a path or a title, then those that need the text.
/// `similarities` may be null.
Ranking rank(const index::Snapshot& snapshot, DocumentCache& documents, std::string_view query,
             const vectors::Similarities* similarities, const RankOptions& options);

}  // namespace silica::search
