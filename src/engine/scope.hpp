#pragma once

#include <string>
#include <vector>

#include "engine/filter.hpp"
#include "indexer/indexer.hpp"
#include "silica/search.hpp"
#include "workspace/glob.hpp"

namespace silica::engine {

/// Which files a search or a find is about.
class Scope {
 public:
  /// This scope is the whole root.
  Scope() = default;
  /// Throws `bad_argument` for a wrong kind, a wrong filter or too many globs.
  Scope(std::string folder, const std::vector<std::string>& globs, std::string kind, const Filters& filters);

  /// Returns the scope with its filters applied to this snapshot, which it may then be asked about.
  Scope in(const index::Snapshot& snapshot, const std::string& root) const;

  const std::string& folder() const { return folder_; }
  bool is_everything() const { return takes_any_path() && filter_.empty(); }
  bool contains(const index::Snapshot& snapshot, index::FileRef ref) const;
  /// A file that is not indexed has the kind that its name suggests.
  bool contains_unread(std::string_view path) const;
  /// Whether a file's text must be in the index for the filters to judge it.
  bool needs_index() const { return filter_.needs_text(); }
  /// Counts how many of its files were searched, and how many were not.
  SearchScope count(const indexer::IndexReader& reader) const;

 private:
  bool takes_any_path() const { return folder_.empty() && kind_.empty() && included_.empty() && excluded_.empty(); }
  bool contains(std::string_view path, bool is_code, index::FileRole role) const;
  size_t count_refused(const index::Snapshot& snapshot) const;

  std::string folder_;
  std::string kind_;
  std::vector<workspace::Glob> included_;
  std::vector<workspace::Glob> excluded_;
  Filter filter_;
  std::optional<index::FileSet> passing_;
  std::string root_;
};

}  // namespace silica::engine
