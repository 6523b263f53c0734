#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "index/snapshot.hpp"
#include "workspace/folder_tree.hpp"

namespace silica::notes {

/// Finds what a link leads to, as Obsidian does. The link tools and the lint share it.
class LinkResolver {
 public:
  /// A file's place in `paths`.
  using Id = uint32_t;
  /// It exists but is not to be listed: a folder, or a file that a rule hides.
  static constexpr Id k_hidden = UINT32_MAX;

  LinkResolver(std::string root, const workspace::Folders& folders);

  /// The names that the indexed notes give themselves, which count where no file has the name.
  void add_aliases(const index::Snapshot& snapshot);

  /// Every file that no rule hides, sorted.
  const std::vector<std::string>& paths() const { return paths_; }
  std::optional<Id> id_of(std::string_view path) const;
  /// `form` is an edge's `member`.
  std::optional<Id> resolve(std::string_view source, std::string_view target, std::string_view form) const;

 private:
  using Table = std::unordered_map<std::string, std::vector<Id>>;

  std::optional<Id> find_file(const Table& table, const std::string& key, std::string_view source) const;
  std::optional<Id> by_decision_number(const std::string& number, std::string_view source) const;
  std::optional<Id> nearest(const Table& table, const std::string& key, std::string_view source) const;
  bool exists_hidden(std::string_view source, std::string_view target) const;

  std::string root_;
  std::vector<std::string> paths_;
  // All keys are in lower case, and each list is in order of depth and then of path.
  Table by_path_;
  Table by_suffix_;  ///< Under its name, and under each longer end of its path.
  Table by_alias_;
  Table decisions_by_number_;  ///< Notes named `1234-…` below a folder `adr`.
  Table others_by_number_;
  std::unordered_set<std::string> hidden_names_;
};

/// The edges of a Markdown note that is in the index.
std::vector<EdgeView> stored_edges(const index::Snapshot& snapshot, index::FileRef ref);

bool is_note_path(std::string_view path);

}  // namespace silica::notes
