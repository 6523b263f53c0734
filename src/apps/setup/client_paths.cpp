#include "apps/setup/client_paths.hpp"

#include "platform/file.hpp"
#include "platform/process.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "workspace/settings.hpp"

namespace silica::setup::client_paths {
namespace {

std::string variable(const char* name) {
  return environment_variable(name).value_or("");
}

/// Returns the path in the environment variable `name`, or `fallback` if it is unset.
std::string path_in(const char* name, const std::string& fallback) {
  return workspace::absolute_user_path(variable(name).empty() ? fallback : variable(name));
}

/// Like `path_in`, for variables that are ignored unless they hold an absolute path.
std::string absolute_in(const char* name, const std::string& fallback) {
  return workspace::absolute_user_path(is_absolute(variable(name)) ? variable(name) : fallback);
}

std::string xdg_folder() {
  return absolute_in("XDG_CONFIG_HOME", "~/.config");
}

/// Returns the folder in which desktop programs keep this user's settings.
std::string app_folder(System system) {
  if (system == System::windows) return absolute_in("APPDATA", "~/AppData/Roaming");
  return system == System::macos ? workspace::absolute_user_path("~/Library/Application Support") : xdg_folder();
}

std::string local_app_folder() {
  return absolute_in("LOCALAPPDATA", "~/AppData/Local");
}

std::string shared_skills() {
  return workspace::absolute_user_path("~/.agents/skills");
}

std::string vscode_user(System system) {
  if (!variable("VSCODE_PORTABLE").empty()) return path_in("VSCODE_PORTABLE", "") + "/user-data/User";
  return path_in("VSCODE_APPDATA", app_folder(system)) + "/Code/User";
}

ClientPaths in_folder(const std::string& folder, std::string_view config, std::string skills = shared_skills()) {
  const std::string absolute = workspace::absolute_user_path(folder);
  return {join_path(absolute, config), absolute, std::move(skills)};
}

}  // namespace

ClientPaths agent_zero(System /*system*/) {
  const std::string folder = workspace::absolute_user_path("usr");
  const std::string config = folder + "/settings.json";
  return {config, "", exists(config) ? folder + "/skills" : ""};
}

ClientPaths antigravity(System /*system*/) {
  const bool is_early = !is_folder(workspace::absolute_user_path("~/.gemini/config")) &&
                        exists(workspace::absolute_user_path("~/.gemini/antigravity/mcp_config.json"));
  const std::string folder = workspace::absolute_user_path(is_early ? "~/.gemini/antigravity" : "~/.gemini/config");
  return in_folder(folder, "mcp_config.json", folder + "/skills");
}

ClientPaths anythingllm(System system) {
  return in_folder(path_in("STORAGE_DIR", app_folder(system) + "/anythingllm-desktop/storage"),
                   "plugins/anythingllm_mcp_servers.json", "");
}

ClientPaths claude(System /*system*/) {
  const std::string folder = path_in("CLAUDE_CONFIG_DIR", "~/.claude");
  return {join_path(path_in("CLAUDE_CONFIG_DIR", "~"), ".claude.json"), folder, folder + "/skills", "",
          folder + "/CLAUDE.md"};
}

ClientPaths claude_desktop(System system) {
  std::string folder = app_folder(system) + "/Claude";
  // An app from the Microsoft Store reads its own copy of that folder.
  const std::string packages = local_app_folder() + "/Packages";
  if (system == System::windows && is_folder(packages)) {
    for (const FolderEntry& entry : list_folder(packages)) {
      const std::string copy = str_cat(packages, '/', entry.name, "/LocalCache/Roaming/Claude");
      if (entry.name.starts_with("Claude_") && is_folder(copy)) folder = copy;
    }
  }
  return in_folder(folder, "claude_desktop_config.json", "");
}

ClientPaths cline(System /*system*/) {
  const std::string data = path_in("CLINE_DATA_DIR", path_in("CLINE_DIR", "~/.cline") + "/data");
  return {path_in("CLINE_MCP_SETTINGS_PATH", data + "/settings/cline_mcp_settings.json"), data, shared_skills()};
}

ClientPaths codex(System /*system*/) {
  const std::string folder = path_in("CODEX_HOME", "~/.codex");
  return {folder + "/config.toml", folder, shared_skills(), folder + "/skills"};
}

// A new config.yaml would hide an existing config.json, so if there is no config.yaml the server gets its own file.
ClientPaths continue_dev(System /*system*/) {
  const std::string folder = path_in("CONTINUE_GLOBAL_DIR", "~/.continue");
  const char* const own_file = "mcpServers/silica-core.json";
  const bool takes_own_file = exists(join_path(folder, own_file)) || !exists(folder + "/config.yaml");
  return in_folder(folder, takes_own_file ? own_file : "config.yaml", folder + "/skills");
}

ClientPaths cursor(System /*system*/) {
  return in_folder("~/.cursor", "mcp.json");
}

ClientPaths dsh(System /*system*/) {
  return in_folder(path_in("DSH_HOME", "~/.dsh"), "cordis.patch.yml",
                   path_in("DSH_AGENTS_HOME", "~/.agents") + "/skills");
}

ClientPaths gemini(System /*system*/) {
  return in_folder(join_path(path_in("GEMINI_CLI_HOME", "~"), ".gemini"), "settings.json");
}

ClientPaths goose(System system) {
  const std::string root = variable("GOOSE_PATH_ROOT");
  const std::string usual =
      system == System::windows ? app_folder(system) + "/Block/goose/config" : xdg_folder() + "/goose";
  return in_folder(is_absolute(root) ? join_path(root, "config") : usual, "config.yaml");
}

ClientPaths hermes(System system) {
  const std::string folder =
      path_in("HERMES_HOME", system == System::windows ? local_app_folder() + "/hermes" : "~/.hermes");
  return in_folder(folder, "config.yaml", folder + "/skills");
}

ClientPaths librechat(System /*system*/) {
  const bool is_url = contains(variable("CONFIG_PATH"), "://");
  return {is_url ? workspace::absolute_user_path("librechat.yaml") : path_in("CONFIG_PATH", "librechat.yaml"), "",
          variable("DEPLOYMENT_SKILLS_DIR").empty() ? "" : path_in("DEPLOYMENT_SKILLS_DIR", "")};
}

ClientPaths lmstudio(System /*system*/) {
  std::string folder(trim(read_small_file(workspace::absolute_user_path("~/.lmstudio-home-pointer")).value_or("")));
  if (folder.empty())
    folder = is_folder(workspace::absolute_user_path("~/.cache/lm-studio")) ? "~/.cache/lm-studio" : "~/.lmstudio";
  return in_folder(folder, "mcp.json", "");
}

ClientPaths openclaw(System /*system*/) {
  const std::string profile = variable("OPENCLAW_PROFILE");
  const std::string name = profile.empty() || profile == "default" ? ".openclaw" : ".openclaw-" + profile;
  const std::string folder = path_in("OPENCLAW_STATE_DIR", join_path(path_in("OPENCLAW_HOME", "~"), name));
  return {path_in("OPENCLAW_CONFIG_PATH", folder + "/openclaw.json"), folder, folder + "/skills"};
}

ClientPaths opencode(System /*system*/) {
  const std::string folder = xdg_folder() + "/opencode";
  for (const char* name : {"opencode.jsonc", "opencode.json", "config.json"}) {
    if (exists(join_path(folder, name))) return in_folder(folder, name);
  }
  return in_folder(folder, "opencode.json");
}

ClientPaths openhands(System /*system*/) {
  return in_folder(path_in("OPENHANDS_PERSISTENCE_DIR", "~/.openhands"), "mcp.json");
}

ClientPaths roo(System system) {
  return in_folder(vscode_user(system) + "/globalStorage/rooveterinaryinc.roo-cline", "settings/mcp_settings.json");
}

ClientPaths vscode(System system) {
  return in_folder(vscode_user(system), "mcp.json");
}

ClientPaths windsurf(System system) {
  const std::string devin = (system == System::windows ? app_folder(system) : xdg_folder()) + "/devin";
  const std::string older = workspace::absolute_user_path("~/.codeium/windsurf");
  // Current Windsurf builds import the older file, so an existing entry is left in that file.
  const auto has_entry = [](const std::string& folder) {
    return contains(read_small_file(folder + "/mcp_config.json").value_or(""), "\"silica");
  };
  const std::string folder = is_folder(devin) && (has_entry(devin) || !has_entry(older)) ? devin : older;
  return in_folder(folder, "mcp_config.json", folder + "/skills");
}

ClientPaths zed(System system) {
  if (system == System::windows) return in_folder(app_folder(system) + "/Zed", "settings.json");
  if (system == System::macos) return in_folder("~/.config/zed", "settings.json");
  return in_folder(absolute_in("FLATPAK_XDG_CONFIG_HOME", xdg_folder()) + "/zed", "settings.json");
}

}  // namespace silica::setup::client_paths
