#pragma once

#include <string>
#include <vector>

#include "indexer/indexer.hpp"
#include "silica/search.hpp"
#include "workspace/glob.hpp"

namespace silica::engine {

/// Which files a search or a find is about.
class Scope {
 public:
  /// This scope is the whole root.
  Scope() = default;
  /// Throws `bad_argument` for a wrong kind or too many globs.
  Scope(std::string folder, const std::vector<std::string>& globs, std::string kind);

  const std::string& folder() const { return folder_; }
  bool is_everything() const { return folder_.empty() && kind_.empty() && included_.empty() && excluded_.empty(); }
  bool contains(std::string_view path, const index::FileRecord& file) const {
    return contains(path, file.kind == index::ContentKind::code, file.role);
  }
  /// A file that is not indexed has the kind that its name suggests.
  bool contains_unread(std::string_view path) const;
  /// Counts how many of its files were searched, and how many were not.
  SearchScope count(const indexer::IndexReader& reader) const;

 private:
  bool contains(std::string_view path, bool is_code, index::FileRole role) const;
  size_t count_refused(const index::Snapshot& snapshot) const;

  std::string folder_;
  std::string kind_;
  std::vector<workspace::Glob> included_;
  std::vector<workspace::Glob> excluded_;
};

}  // namespace silica::engine
