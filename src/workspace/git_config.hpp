#pragma once

#include <functional>
#include <optional>
#include <string>

namespace silica::workspace {

struct GitRepository {
  std::string git_folder;     ///< This checkout's own.
  std::string common_folder;  ///< The one that all checkouts of the repository share.
};

/// The settings of git's that decide what it hides.
struct GitConfig {
  std::string excludes_file;  ///< As written, or git's default. It is empty if the setting is.
  bool ignore_case = false;
};

/// Gives a file's text, and an empty one if there is no such file.
using ConfigReader = std::function<std::string(const std::string& path)>;

/// Reads the system's, the user's, the repository's and the worktree's configuration and then the environment's, as git
/// does, with their `include` and `includeIf` sections.
GitConfig read_git_config(const GitRepository& repository, const ConfigReader& read);

/// A path in one of git's files: absolute, from a home folder, or else from `folder`.
std::string resolve_git_path(const std::string& folder, std::string_view path);

}  // namespace silica::workspace
