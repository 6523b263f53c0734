#pragma once

#include <deque>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "index/snapshot.hpp"
#include "workspace/folder_tree.hpp"

namespace silica::notes {

/// Resolves links the way Obsidian does. The link tools and the linter both use it.
class LinkResolver {
 public:
  /// Numbers a path. A file that goes and comes back has the same one.
  using Id = uint32_t;

  explicit LinkResolver(std::string root) : root_(std::move(root)) {}

  /// Takes in the files that no rule excludes. Returns those that came or went since the last call.
  std::vector<Id> update(const workspace::Folders& folders);
  /// Takes a note's aliases from its edges, and returns those that came or went. An alias is used only if no file has
  /// that name.
  std::vector<std::string> set_aliases(Id id, const std::vector<EdgeView>& edges);

  size_t id_count() const { return files_.size(); }
  const std::string& path(Id id) const { return files_[id].path; }
  bool exists(Id id) const { return files_[id].exists; }
  std::optional<Id> id_of(std::string_view path) const;

  /// Resolves a link in the note `source`. `form` is the link's syntax, as stored in its edge's `member`.
  std::optional<Id> resolve(std::string_view source, std::string_view target, std::string_view form) const;
  /// Whether a link that does not resolve names a folder, or a file that a rule excludes.
  bool leads_to_hidden(std::string_view source, std::string_view target, std::string_view form) const;

  /// A link can lead to a file only if its target has the `name_key` of one of the file's names.
  static std::string name_key(std::string_view target);
  std::vector<std::string> names_of(Id id) const;

 private:
  using Table = std::unordered_map<std::string, std::vector<Id>>;
  struct File {
    std::string path;
    ptrdiff_t depth = 0;
    bool exists = false;
    std::vector<std::string> aliases = {};
  };

  void update_folder(std::span<const workspace::WalkEntry> before, std::span<const workspace::WalkEntry> after,
                     std::vector<Id>& changed);
  void update_entry(const workspace::WalkEntry& entry, bool comes, std::vector<Id>& changed);
  void list(Table& table, const std::string& key, Id id, bool comes);
  std::optional<Id> find_file(const Table& table, const std::string& key, std::string_view source) const;
  std::optional<Id> by_decision_number(const std::string& number, std::string_view source) const;
  std::optional<Id> nearest(const Table& table, const std::string& key, std::string_view source) const;

  std::string root_;
  std::unordered_map<std::string, std::shared_ptr<const workspace::Folder>> folders_;
  std::deque<File> files_;
  std::unordered_map<std::string_view, Id> ids_;
  // All keys are in lower case, and each list is sorted by depth and then by path.
  Table by_path_;
  Table by_suffix_;  ///< Keyed by the file name and by each longer suffix of the path.
  Table by_alias_;
  Table decisions_by_number_;  ///< Notes named `1234-…` below a folder named `adr`.
  Table others_by_number_;
  std::multiset<std::string> hidden_names_;
};

/// Returns the stored edges of an indexed file.
std::vector<EdgeView> stored_edges(const index::Snapshot& snapshot, index::FileRef ref);

bool is_note_path(std::string_view path);

/// Returns a link's target in lower case, without `.md`.
std::string target_key(std::string_view target);

}  // namespace silica::notes
