#pragma once

#include <string>

#include "workspace/config.hpp"
#include "workspace/root.hpp"
#include "workspace/settings.hpp"

namespace silica::workspace {

/// A root, with a snapshot of its configuration.
struct Workspace {
  Workspace(std::string root_path, const Settings& user_settings);

  std::string root;
  Settings settings;
  Config config;
  /// Where this root's index and caches are kept, under `SILICA_HOME`. It may not exist yet.
  std::string state_folder;
  /// If this is set, the workspace has only this folder or file, which the root's rules leave out but a caller named.
  std::string named;

  /// Returns the workspace of a folder or file that the rules leave out. Its state is apart from the root's.
  Workspace for_named(std::string path) const;
};

/// The folder that holds every root's state.
std::string states_folder(const Settings& settings);

}  // namespace silica::workspace
