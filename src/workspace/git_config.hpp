#pragma once

#include <functional>
#include <optional>
#include <string>

namespace silica::workspace {

struct GitRepository {
  std::string git_folder;     ///< This worktree's own git folder.
  std::string common_folder;  ///< The git folder that all worktrees share.
};

/// The git settings that affect which files are ignored.
struct GitConfig {
  std::string excludes_file;  ///< `core.excludesFile` as written, or git's default if it is unset.
  bool ignore_case = false;
};

/// Returns a file's text, or an empty string if there is no such file.
using ConfigReader = std::function<std::string(const std::string& path)>;

/// Reads the system's, the user's, the repository's and the worktree's configuration and then the environment's, as git
/// does, with their `include` and `includeIf` sections.
GitConfig read_git_config(const GitRepository& repository, const ConfigReader& read);

/// Resolves a path found in one of git's files. It may be absolute, start with `~`, or be relative to `folder`.
std::string resolve_git_path(const std::string& folder, std::string_view path);

}  // namespace silica::workspace
