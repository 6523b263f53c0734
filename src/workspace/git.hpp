#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "platform/file.hpp"
#include "workspace/ignore_file.hpp"

// Reads git's files directly. git itself is never run, because a repository's config can make it execute programs.
namespace silica::workspace {

/// The ignore rules that apply to a folder from outside it.
struct GitExcludes {
  std::shared_ptr<const IgnoreFile> rules;
  bool ignore_case = false;
  bool in_repository = false;  ///< A repository holds the folder, and does not ignore it.
  /// Every file that was consulted, even if absent, with its FileStat at the time. `is_current` compares these.
  std::vector<std::pair<std::string, FileStat>> sources;

  bool is_current() const;
};

/// Loads the rules for the root (`folder` is empty) or a repository nested in it: the user's global excludes,
/// `info/exclude`, and the .gitignore files between the repository's top and the root. If they ignore the root itself,
/// no rules are returned. Throws SystemError if one of the files exists but cannot be read.
GitExcludes load_git_excludes(const std::string& root, const std::string& folder);

/// Returns the HEAD commit of the repository that contains `root`, or an empty string if there is none.
std::string head_commit(const std::string& root);

/// If `folder` is in a linked worktree, returns the folder at the same place in the repository's main worktree.
std::optional<std::string> in_main_worktree(const std::string& folder);

/// Whether a folder whose `.git` is a file is a submodule, rather than a linked worktree.
bool is_submodule(const std::string& folder);

}  // namespace silica::workspace
