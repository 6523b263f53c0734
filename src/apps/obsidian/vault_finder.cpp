#include "apps/obsidian/vault_finder.hpp"

#include "util/error.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "workspace/confine.hpp"
#include "workspace/walk.hpp"

namespace silica::obsidian {
namespace {

bool has_plugin(const std::string& config_folder) {
  return is_folder(join_path(config_folder, "plugins/silica-bridge"));
}

/// Users may give the folder any name that begins with a dot, so its files tell.
bool is_config_folder(const std::string& path) {
  const auto has = [&](std::string_view name) { return exists(join_path(path, name)); };
  return file_name(path).starts_with('.') &&
         (has_plugin(path) || has("core-plugins.json") || has("community-plugins.json") ||
          (has("app.json") &&
           (has("appearance.json") || has("workspace.json") || file_name(path).starts_with(".obs"))));
}

ObsidianVault vault_at(const std::string& folder) {
  ObsidianVault vault{folder};
  for (const FolderEntry& entry : list_folder(folder)) {
    if (std::string path = join_path(folder, entry.name); entry.type == FileType::folder && is_config_folder(path))
      vault.config_folders.push_back(std::move(path));
  }
  return vault;
}

std::vector<ObsidianVault> vaults_below(const std::string& root) {
  std::vector<ObsidianVault> vaults;
  const workspace::Walk listing = workspace::walk(workspace::Workspace(root, {}));
  for (const auto& folder : listing.folders) {
    const auto holds_config = [&](const workspace::WalkEntry& entry) {
      return entry.is_folder && is_config_folder(join_path(root, entry.path));
    };
    if (std::ranges::any_of(folder->entries, holds_config)) vaults.push_back(vault_at(join_path(root, folder->path)));
  }
  const auto is_ready = [](const ObsidianVault& vault) {
    return std::ranges::any_of(vault.config_folders, has_plugin);
  };
  if (std::ranges::any_of(vaults, is_ready)) std::erase_if(vaults, std::not_fn(is_ready));
  std::ranges::sort(vaults, {}, &ObsidianVault::folder);
  return vaults;
}

}  // namespace

ObsidianVault find_vault(const std::string& root) {
  const std::string here = real_path(".").value_or(root);
  for (std::string folder = is_within(here, root) ? here : root;; folder = parent_path(folder)) {
    if (ObsidianVault vault = vault_at(folder); !vault.config_folders.empty()) return vault;
    if (folder == root) break;
    // Obsidian makes this folder first, and fills it later.
    if (const std::string usual = join_path(folder, ".obsidian");
        file_info(usual).value_or(FileInfo{}).type == FileType::folder)
      return {folder, {usual}};
  }
  const std::vector<ObsidianVault> vaults = vaults_below(root);
  if (vaults.empty()) return {root, {join_path(root, workspace::confine(root, ".obsidian"))}};
  if (vaults.size() == 1) return vaults.front();
  std::vector<std::string> folders(vaults.size());
  std::ranges::transform(vaults, folders.begin(), &ObsidianVault::folder);
  throw bad_argument("there are several Obsidian vaults here; run `connect` in one of " + join(folders, ", "));
}

}  // namespace silica::obsidian
