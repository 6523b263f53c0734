#pragma once

#include <span>
#include <string>
#include <vector>

#include "index/postings.hpp"
#include "index/snapshot.hpp"
#include "index/term_cursor.hpp"
#include "search/query/query.hpp"

namespace silica::search {

/// Where a term occurs among the live files, in any of its forms.
class TermPostings {
 public:
  struct InFile {
    index::FileRef file;
    uint32_t begin;
    uint32_t end;
  };

  TermPostings(const index::Snapshot& snapshot, const index::CorpusStats& stats, QueryTerm term);

  const QueryTerm& term() const { return term_; }
  /// The folded words that count as this term.
  const std::vector<std::string>& variants() const { return variants_; }
  /// The files are in order.
  const std::vector<InFile>& files() const { return files_; }
  /// The postings are in order of `chunk`, which here counts from the file's first.
  std::span<const index::Posting> postings(const InFile& in_file) const {
    return std::span(postings_).subspan(in_file.begin, in_file.end - in_file.begin);
  }
  /// The result is empty if the file lacks the term.
  std::span<const index::Posting> postings(index::FileRef file) const;

  size_t chunk_count() const { return postings_.size(); }
  bool is_absent() const { return files_.empty(); }
  float chunk_idf() const { return chunk_idf_; }
  float file_idf() const { return file_idf_; }

 private:
  std::vector<index::TermCursor> find_variants(const index::Segment& segment);
  void append_postings(std::span<const index::TermCursor> variants);
  void group_by_file(const index::LiveSegment& segment, uint32_t position, size_t first);

  QueryTerm term_;
  std::vector<std::string> variants_;
  std::vector<InFile> files_;
  std::vector<index::Posting> postings_;
  float chunk_idf_ = 0;
  float file_idf_ = 0;
};

}  // namespace silica::search
