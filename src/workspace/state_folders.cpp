#include "workspace/state_folders.hpp"

#include "platform/file.hpp"
#include "util/error.hpp"
#include "util/hash.hpp"
#include "util/log.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "workspace/backups.hpp"

namespace silica::workspace {
namespace {

constexpr std::string_view k_root_record = "root";

bool is_gone(const std::string& root) {
  std::error_code error;
  return !file_info(root, &error) && means_absent(error);
}

/// Vectors hold no text and are costly to make, so they stay unless their root is known to be gone.
std::vector<std::string> clearable_parts(const StateFolder& state) {
  std::vector<std::string> paths;
  for (const FolderEntry& entry : list_folder(state.path)) {
    if (entry.type == FileType::folder && !(state.root.empty() && entry.name.starts_with("vectors-")))
      paths.push_back(join_path(state.path, entry.name));
  }
  return paths;
}

/// Leaves `bytes` at 0, because measuring it needs a walk.
StateFolder inspect_state(std::string path) {
  StateFolder state{std::move(path)};
  const std::string record = join_path(state.path, k_root_record);
  // The folder's name is the hash of its root, which verifies the record.
  if (std::string root = read_small_file(record).value_or(""); hex(hash_bytes(root)) == file_name(state.path))
    state.root = std::move(root);
  if (!state.root.empty() && !is_gone(state.root)) {
    state.used_at = file_info(record).value_or(FileInfo{}).file_stat.modified;
    return state;
  }
  for (const FolderEntry& entry : list_folder(state.path))
    state.used_at =
        std::max(state.used_at, file_info(join_path(state.path, entry.name)).value_or(FileInfo{}).file_stat.modified);
  state.is_abandoned = !clearable_parts(state).empty();
  return state;
}

uint64_t bytes_under(const std::string& path) {
  const FileInfo info = file_info(path).value_or(FileInfo{});
  if (info.type != FileType::folder) return info.file_stat.size;
  uint64_t bytes = 0;
  for (const FolderEntry& entry : list_folder(path)) bytes += bytes_under(join_path(path, entry.name));
  return bytes;
}

/// Another process may be clearing the same folders, and one that cannot be read must not stop the rest.
void for_each_state(const Settings& settings, const auto& visit) {
  const std::string top = states_folder(settings);
  if (!is_folder(top)) return;
  for (const FolderEntry& entry : list_folder(top)) {
    if (entry.type != FileType::folder || !is_hex(entry.name, 16)) continue;
    try {
      visit(inspect_state(join_path(top, entry.name)));
    } catch (const SystemError& error) {
      if (!error.is_not_found()) log_warning(error.what());
    }
  }
}

}  // namespace

bool StateFolder::is_expired() const {
  return is_abandoned && used_at < wall_clock_ns() - k_state_days * k_day;
}

std::vector<StateFolder> list_state_folders(const Settings& settings) {
  std::vector<StateFolder> states;
  for_each_state(settings, [&](StateFolder state) {
    state.bytes = bytes_under(state.path);
    states.push_back(std::move(state));
  });
  return states;
}

std::vector<StateFolder> last_used_states(const Settings& settings, size_t most) {
  std::vector<StateFolder> states;
  for_each_state(settings, [&](StateFolder state) {
    if (!state.root.empty()) states.push_back(std::move(state));
  });
  // Each task's worktree is deleted in the end, and many of those must not push out the checkout that stays.
  std::ranges::sort(states, std::greater(),
                    [](const StateFolder& state) { return std::pair(!state.is_abandoned, state.used_at); });
  states.resize(std::min(states.size(), most));
  return states;
}

bool record_use(const Workspace& workspace, Storage& storage) {
  const std::string record = join_path(workspace.state_folder, k_root_record);
  const auto info = file_info(record);
  const bool is_current =
      info && info->file_stat.modified > wall_clock_ns() - k_day && read_small_file(record) == workspace.root;
  if (is_current || !is_folder(workspace.state_folder)) return false;
  write_file(storage, record, workspace.root, AtomicFile::Commit::durable);
  return true;
}

void record_named_use(const Workspace& named, Storage& storage) try {
  constexpr size_t k_kept = 8;
  if (!is_folder(named.state_folder)) return;
  write_file(storage, join_path(named.state_folder, k_root_record), named.named, AtomicFile::Commit::cache);
  const std::string top(parent_path(named.state_folder));
  std::vector<std::pair<int64_t, std::string>> by_use;
  for (const FolderEntry& entry : list_folder(top)) {
    std::string path = join_path(top, entry.name);
    const int64_t used_at = file_info(path).value_or(FileInfo{}).file_stat.modified;
    by_use.emplace_back(used_at, std::move(path));
  }
  std::ranges::sort(by_use, std::greater());
  for (size_t i = k_kept; i < by_use.size(); ++i) remove_tree(storage, by_use[i].second);
} catch (const SystemError& error) {
  // A state folder that cannot be written must not fail a search.
  log_debug(error.what());
}

void clear_expired_state(const Settings& settings, Storage& storage) {
  for_each_state(settings, [&](const StateFolder& state) {
    if (!state.is_expired()) return;
    for (const std::string& part : clearable_parts(state)) remove_tree(storage, part);
    // Remove the folder too, unless it holds more than the root record, such as a model choice.
    if (list_folder(state.path).size() <= (state.root.empty() ? 0U : 1U)) remove_tree(storage, state.path);
  });
  prune_backups(settings, storage);
}

}  // namespace silica::workspace
