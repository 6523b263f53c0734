#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "platform/file.hpp"
#include "workspace/ignore_file.hpp"

// What we need of git, read from its files. git itself is never run: a repository's config can make it run programs.
namespace silica::workspace {

/// The ignore rules that reach a folder from outside it.
struct GitExcludes {
  std::shared_ptr<const IgnoreFile> rules;
  bool ignore_case = false;
  /// Every file that was looked for, as it was then.
  std::vector<std::pair<std::string, FileStat>> sources;

  bool is_current() const;
};

/// For the root (`folder` is empty) or a repository nested in it: the user's global excludes, `info/exclude`, and
/// the .gitignore files between the repository's top and the root. Rules that hide the root itself are left out.
/// Throws SystemError if one of them is there and cannot be read.
GitExcludes load_git_excludes(const std::string& root, const std::string& folder);

/// The commit that the repository around `root` has checked out; empty without a repository or a commit.
std::string head_commit(const std::string& root);

/// Whether a folder whose `.git` is a file is a submodule, rather than a second checkout of a repository.
bool is_submodule(const std::string& folder);

}  // namespace silica::workspace
