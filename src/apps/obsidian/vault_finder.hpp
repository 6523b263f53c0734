#pragma once

#include <string>
#include <vector>

namespace silica::obsidian {

struct ObsidianVault {
  std::string folder;
  std::vector<std::string> config_folders;  ///< A vault may have one for each device. All paths are absolute.
};

/// Finds the vault that Obsidian has opened in the root: the nearest one around the working folder, or else the only
/// one below. With none, it is the root itself. Throws `bad_argument` if there are several to choose from.
ObsidianVault find_vault(const std::string& root);

}  // namespace silica::obsidian
