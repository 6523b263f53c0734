#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "index/snapshot.hpp"
#include "workspace/folder_tree.hpp"

namespace silica::notes {

/// Resolves links the way Obsidian does. The link tools and the linter both use it.
class LinkResolver {
 public:
  /// An index into `paths`.
  using Id = uint32_t;
  /// The target exists but must not be listed, because it is a folder or a rule excludes it.
  static constexpr Id k_hidden = UINT32_MAX;

  LinkResolver(std::string root, const workspace::Folders& folders);

  /// Adds the aliases of indexed notes. An alias is used only if no file has that name.
  void add_aliases(const index::Snapshot& snapshot);

  /// Returns every file that no rule excludes, sorted.
  const std::vector<std::string>& paths() const { return paths_; }
  std::optional<Id> id_of(std::string_view path) const;
  /// Resolves a link in the note `source`. `form` is the link's syntax, as stored in its edge's `member`.
  std::optional<Id> resolve(std::string_view source, std::string_view target, std::string_view form) const;

 private:
  using Table = std::unordered_map<std::string, std::vector<Id>>;

  std::optional<Id> find_file(const Table& table, const std::string& key, std::string_view source) const;
  std::optional<Id> by_decision_number(const std::string& number, std::string_view source) const;
  std::optional<Id> nearest(const Table& table, const std::string& key, std::string_view source) const;
  bool exists_hidden(std::string_view source, std::string_view target) const;

  std::string root_;
  std::vector<std::string> paths_;
  // All keys are in lower case, and each list is sorted by depth and then by path.
  Table by_path_;
  Table by_suffix_;  ///< Keyed by the file name and by each longer suffix of the path.
  Table by_alias_;
  Table decisions_by_number_;  ///< Notes named `1234-…` below a folder named `adr`.
  Table others_by_number_;
  std::unordered_set<std::string> hidden_names_;
};

/// Returns the stored edges of an indexed Markdown note, and none for any other file.
std::vector<EdgeView> stored_edges(const index::Snapshot& snapshot, index::FileRef ref);

bool is_note_path(std::string_view path);

}  // namespace silica::notes
