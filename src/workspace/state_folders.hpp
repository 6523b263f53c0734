#pragma once

#include <string>
#include <vector>

#include "util/storage.hpp"
#include "workspace/workspace.hpp"

// The life of the folders under `$SILICA_HOME/roots`. Each records its root, and that record's time is its last use.
namespace silica::workspace {

/// How long the index and the extracted text of a root that is gone outlive its last use.
constexpr int64_t k_state_days = 30;

struct StateFolder {
  std::string path;
  std::string root;  ///< Empty if it was last used by a release that kept no record.
  int64_t used_at = 0;
  uint64_t bytes = 0;
  /// Its root is gone or unknown, and it still holds something that `clear_expired_state` will remove.
  bool is_abandoned = false;

  bool is_expired() const;
};

std::vector<StateFolder> list_state_folders(const Settings& settings);

/// Renews the record of the workspace's state folder, if it has one. That is done once a day, and then this is true.
bool record_use(const Workspace& workspace, Storage& storage);

/// Clears the expired state folders and backups. A root's choice of model stays, in case the root comes back.
void clear_expired_state(const Settings& settings, Storage& storage);

}  // namespace silica::workspace
