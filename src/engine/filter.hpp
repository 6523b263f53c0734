#pragma once

#include <optional>
#include <string>
#include <vector>

#include "index/file_set.hpp"
#include "notes/condition.hpp"
#include "silica/files.hpp"

namespace silica::engine {

/// A request's filters, checked and parsed.
class Filter {
 public:
  Filter() = default;
  /// Throws `bad_argument`.
  explicit Filter(const Filters& filters);

  bool empty() const { return !needs_text() && !needs_time(); }
  /// Whether only a note can pass.
  bool needs_note() const { return !tags_.empty() || !conditions_.empty(); }
  /// Whether only the index can tell if a file passes.
  bool needs_text() const { return needs_note() || !without_.empty(); }
  bool needs_time() const { return after_ || before_; }

  bool accepts_time(const FileStat& file_stat) const;
  /// Returns the files that no filter rules out. A file without text lacks every word.
  index::FileSet select(const index::Snapshot& snapshot) const;

 private:
  std::vector<std::string> tags_;
  std::vector<notes::Condition> conditions_;
  std::vector<std::string> without_;
  std::optional<int64_t> after_;  ///< Both count seconds.
  std::optional<int64_t> before_;
};

/// Says how many notes may be missing from a list by tag or property, or nothing.
std::string hint_for_unparsed_notes(const index::Snapshot& snapshot);

/// Counts the wanted notes under each tag. The commonest tag comes first.
std::vector<TagCount> count_tags(const index::Snapshot& snapshot, const index::FileSet& wanted);

/// If the query has another search tool's operator, this names the argument that does its job here.
std::string hint_for_operators(std::string_view query);

}  // namespace silica::engine
