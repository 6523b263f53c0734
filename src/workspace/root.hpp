#pragma once

#include <optional>
#include <string>

namespace silica::workspace {

/// A folder to serve. The path is absolute and has no symlinks.
struct Root {
  std::string path;
  bool named = false;  ///< True if `--vault` or `SILICA_VAULT` named it.
};

/// Returns the root that `flag`, or else `SILICA_VAULT`, names. Throws `bad_argument` if it is not a folder.
std::optional<Root> named_root(const std::string& flag);

/// Returns the nearest folder at or above `start` that has a vault.yaml, or `start` if there is none. The search stops
/// at the top of a git repository, and before the home folder or `/`.
Root nearest_root(const std::string& start);

/// Whether the folder has a vault.yaml.
bool is_adopted(const std::string& folder);

/// `/` and the home folder are served only when named, since programs often start there by accident.
bool requires_explicit_root(const std::string& folder);

/// Whether the value still has a variable such as `${workspaceFolder}`, which a client may pass on unexpanded.
bool is_unexpanded(const std::string& value);

}  // namespace silica::workspace
