#pragma once

#include <string>
#include <vector>

#include "util/storage.hpp"
#include "workspace/workspace.hpp"

// Tracks and expires the folders under `$SILICA_HOME/roots`. Each has a file that records its root, and that file's
// modification time is the folder's last use.
namespace silica::workspace {

/// The number of days after its last use that a deleted root's index and extracted text are kept.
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
/// Returns at most this many of the folders with a known root, the last used first and those of deleted roots last.
/// Their `bytes` are 0.
std::vector<StateFolder> last_used_states(const Settings& settings, size_t most);

/// Updates the last-use record of the workspace's state folder, at most once a day. Returns whether it did.
bool record_use(const Workspace& workspace, Storage& storage);

/// Marks the state of a named folder as just used, and removes all but the few of its root that were used last.
void record_named_use(const Workspace& named, Storage& storage);

/// Clears the expired state folders and backups. A root's choice of model stays, in case the root comes back.
void clear_expired_state(const Settings& settings, Storage& storage);

}  // namespace silica::workspace
