#pragma once

#include <functional>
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

/// Returns the nearest folder at or above `start` that is adopted, or `start` if there is none. The search stops
/// at the top of a git repository, and before the home folder or `/`.
Root nearest_root(const std::string& start);
Root nearest_root(const std::string& start, const std::function<bool(const std::string&)>& is_root);

/// Returns the folder whose vault.yaml adopts this one: itself, or its counterpart in git's main worktree.
std::optional<std::string> adopted_by(const std::string& folder);
inline bool is_adopted(const std::string& folder) {
  return adopted_by(folder).has_value();
}

/// `/` and the home folder are served only when named, since programs often start there by accident.
bool requires_explicit_root(const std::string& folder);

/// Whether the value still has a variable such as `${workspaceFolder}`, which a client may pass on unexpanded.
bool is_unexpanded(const std::string& value);

}  // namespace silica::workspace
