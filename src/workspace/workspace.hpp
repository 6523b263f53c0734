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
};

/// The folder that holds every root's state.
std::string states_folder(const Settings& settings);

}  // namespace silica::workspace
