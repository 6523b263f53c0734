#pragma once

#include <optional>
#include <string>

namespace silica::workspace {

/// A folder to serve. The path is absolute and has no links.
struct Root {
  std::string path;
  bool named = false;  ///< by `--vault` or `SILICA_VAULT`, rather than found
};

/// The root that `flag`, else `SILICA_VAULT`, names. Throws `bad_argument` if that is no folder.
std::optional<Root> named_root(const std::string& flag);

/// The nearest adopted folder at or above `start`, never past a `.git`; else `start` itself.
Root nearest_root(const std::string& start);

/// Whether the folder has a vault.yaml.
bool is_adopted(const std::string& folder);

/// `/` and the home folder are where programs start by accident, so they are served only when named.
bool requires_explicit_root(const std::string& folder);

/// A client may pass `${workspaceFolder}` on as it is.
bool is_unexpanded(const std::string& value);

}  // namespace silica::workspace
