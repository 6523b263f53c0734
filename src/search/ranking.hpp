#pragma once

#include <map>
#include <string>
#include <vector>

#include "search/coverage.hpp"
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
  std::stop_token stop;
};

struct RankedHit {
  const LoadedDocument* file;
  index::FileRef ref;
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

/// A ranking points into the `DocumentCache` that it was made with.
struct Ranking {
  std::vector<RankedHit> hits;
  std::vector<RankedFile> files;
  std::vector<index::FileRef> matched_files;  ///< These are in order.
  std::vector<std::string> absent;            ///< The whole index lacks these words.
  std::vector<std::string> absent_in_scope;   ///< Only the files that pass the filter lack these.
  std::map<std::string, std::vector<std::string>> suggestions;
  std::vector<std::string> absent_phrases;  ///< The files that pass the filter lack these.
  bool phrases_truncated = false;           ///< More chunks had a phrase's words than were read.
};

/// Runs the stages of a search: retrieve, score names, check phrases, apply penalties, read windows and select hits.
/// `similarities` may be null.
Ranking rank(const index::Snapshot& snapshot, DocumentCache& documents, std::string_view query,
             const index::Similarities* similarities, const RankOptions& options);

}  // namespace silica::search
