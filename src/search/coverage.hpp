#pragma once

#include "search/retrieve/dense_candidates.hpp"
#include "search/snippet/shortlist.hpp"

namespace silica::search {

/// Which of a query's terms something holds.
struct TermCoverage {
  std::vector<std::string> terms;  ///< These are spelt as in the query, and sorted.
  double coverage = 0;             ///< This is their share of the query's idf.
};

/// A hit holds the words of its window, its titles and its path. In code it holds those of its whole chunk.
TermCoverage coverage_of_hit(const SearchContext& search, const LoadedDocument& file, const ReadChunk& hit);

/// A file holds all of its words, but only the phrases that its chunks among `read` show.
TermCoverage coverage_of_file(const SearchContext& search, DocumentCache& documents, index::FileRef file,
                              const std::vector<ReadChunk>& read);

/// Returns the words of the query that the index lacks.
std::vector<std::string> absent_words(const SearchContext& search);

/// Returns the words that the index has, but not in any file that passes the filter.
std::vector<std::string> words_only_elsewhere(const SearchContext& search, const FileFilter& filter);

}  // namespace silica::search
