#pragma once

#include <span>
#include <string>
#include <vector>

#include "index/postings.hpp"
#include "index/snapshot.hpp"
#include "index/term_cursor.hpp"
#include "rank/query.hpp"

namespace silica {

/// Where a term occurs among the live files, in any of its forms.
class TermMatches {
 public:
  struct InFile {
    FileRef file;
    uint32_t begin;
    uint32_t end;
  };

  TermMatches(const Snapshot& snapshot, const Totals& totals, QueryTerm term);

  const QueryTerm& term() const { return term_; }
  /// The folded words that count as this term.
  const std::vector<std::string>& forms() const { return forms_; }
  /// In order of `file`.
  const std::vector<InFile>& files() const { return files_; }
  /// In order of `unit`, which here counts from the file's first.
  std::span<const Posting> postings(const InFile& in_file) const {
    return std::span(postings_).subspan(in_file.begin, in_file.end - in_file.begin);
  }
  /// Empty if the file lacks the term.
  std::span<const Posting> postings(FileRef file) const;

  size_t unit_count() const { return postings_.size(); }
  bool is_absent() const { return files_.empty(); }
  float unit_idf() const { return unit_idf_; }
  float file_idf() const { return file_idf_; }

 private:
  std::vector<TermCursor> find_forms(const Segment& segment);
  void append_postings(std::span<const TermCursor> forms);
  void group_by_file(const LiveSegment& segment, uint32_t position, size_t first);

  QueryTerm term_;
  std::vector<std::string> forms_;
  std::vector<InFile> files_;
  std::vector<Posting> postings_;
  float unit_idf_ = 0;
  float file_idf_ = 0;
};

}  // namespace silica
