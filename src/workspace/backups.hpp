#pragma once

#include <string>
#include <vector>

#include "platform/file.hpp"
#include "util/storage.hpp"
#include "workspace/settings.hpp"

// Private copies of the user's files that silica-core has replaced, kept under `$SILICA_HOME/replaced`.
namespace silica::workspace {

constexpr int64_t k_backup_days = 30;

struct Backup {
  std::string path;
  FileStat file_stat;
};

std::string backups_folder(const Settings& settings);

/// Stores a copy durably and returns its path. Throws `io_error` if it cannot, and the caller must then leave the
/// original alone.
std::string back_up(const Settings& settings, Storage& storage, const std::string& path);

/// Returns the backups, newest first.
std::vector<Backup> list_backups(const Settings& settings);

/// Removes expired backups, and the oldest ones beyond the limits on count and total size.
void prune_backups(const Settings& settings, Storage& storage);

}  // namespace silica::workspace
