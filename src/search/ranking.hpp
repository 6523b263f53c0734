#pragma once

#include <map>
#include <string>
#include <vector>

#include "search/coverage.hpp"
#include "search/document_cache.hpp"
#include "search/report/weights.hpp"
#include "search/retrieve/candidates.hpp"
#include "silica/search.hpp"

namespace silica::search {

struct RankOptions {
  size_t hits = 5;
  size_t hits_per_file = 2;
  size_t report_hits_per_file = 2;
  size_t width = 600;
  FileFilter filter;
  WeightTable weights = ranking_weights();
  ReportWeights report_weights = search::report_weights();
  bool model_is_static = false;
  std::stop_token stop;
};

using ScorePart = std::pair<std::string_view, float>;

struct RankedHit {
  const LoadedDocument* file;
  index::FileRef ref;
  uint32_t chunk;
  float score;
  std::vector<ScorePart> parts;  ///< These are the signals that add up to the score.
  TermCoverage term_coverage;
  Range window;
  std::vector<Range> marks;  ///< The matches in the window.
  std::optional<float> cosine;
  std::optional<Range> anchor = {};  ///< A report points to this text.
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
  std::vector<std::string> absent_phrases;     ///< The files that pass the filter lack these.
  bool phrases_truncated = false;              ///< More chunks had a phrase's words than were read.
  std::optional<UnderstoodReport> understood;  ///< It is set if the query was ranked as a report.
};

TermMatcher matcher_for(const SearchContext& search);
/// These return nothing without a vector. `similarities` may be null.
std::optional<float> cosine_of(const index::Similarities* similarities, index::FileRef file, uint32_t chunk);
std::optional<float> nearest_cosine(const index::Similarities* similarities, index::FileRef file);

/// Runs the stages of a search: retrieve, score names, check phrases, apply penalties, read windows and select hits.
/// A pasted issue goes to `rank_report` instead. `similarities` may be null.
Ranking rank(const index::Snapshot& snapshot, DocumentCache& documents, std::string_view query,
             const index::Similarities* similarities, const RankOptions& options);

}  // namespace silica::search
