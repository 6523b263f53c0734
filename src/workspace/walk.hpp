#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "platform/file.hpp"
#include "workspace/git.hpp"
#include "workspace/workspace.hpp"

namespace silica::workspace {

/// A file, or a folder that is not entered.
struct WalkEntry {
  std::string path;
  FileStat file_stat;  ///< Set only for a file that no rule skips.
  std::string reason;  ///< Why it is skipped; empty if it is not.
  bool is_folder = false;
  bool failed = false;  ///< True if the reason is an error rather than a rule.
  bool is_regular = false;
  bool is_generated = false;  ///< True if it is skipped only for being a lock file or minified.
};

/// The rules that a folder inherits.
struct FolderRules {
  std::shared_ptr<const IgnoreFile> git;
  std::shared_ptr<const IgnoreFile> ours;
  bool use_git = true;
  bool ignore_case = false;
  bool in_repository = false;  ///< True if git's rules apply, and so decide about build output.
  bool whitelisted = false;    ///< True if .silicaignore names this exact folder with `!`.
  std::string hidden_by;  ///< The reason that hides this folder, if it is entered only to find whitelisted entries.
};

struct Folder {
  std::string path;
  FolderRules rules;
  /// Sorted by path. A folder that turns out to be skipped or unreadable has itself as its only entry.
  std::vector<WalkEntry> entries;
};

struct Walk {
  std::vector<std::shared_ptr<const Folder>> folders;  ///< The order is arbitrary.
  std::vector<GitExcludes> excludes;
};

/// Lists the root, or only what the workspace names, in parallel, never opening a skipped folder or following a
/// symlink. `before_listing` is called with each folder's path, on any of the threads.
Walk walk(const Workspace& workspace, const std::function<void(const std::string&)>& before_listing = {});

/// Lists one folder again, in which only these names have changed. Valid as long as no subfolder changed, and no file
/// for which `affects_traversal` holds.
Folder relist(const Workspace& workspace, const Folder& folder, const std::set<std::string>& changed);

/// Whether a change to a file of this name can change which folders are entered or which rules hold in them.
bool affects_traversal(std::string_view name, bool comes_or_goes);

}  // namespace silica::workspace
