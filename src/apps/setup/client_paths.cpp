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
  return is_absolute(variable(name)) ? variable(name) : workspace::absolute_user_path(fallback);
}

std::string shared_skills() {
  return workspace::absolute_user_path("~/.agents/skills");
}

std::string vscode_user() {
  if (!variable("VSCODE_PORTABLE").empty()) return path_in("VSCODE_PORTABLE", "") + "/user-data/User";
  return path_in("VSCODE_APPDATA", config_folder()) + "/Code/User";
}

ClientPaths in_folder(const std::string& folder, std::string_view config, std::string skills = shared_skills()) {
  const std::string absolute = workspace::absolute_user_path(folder);
  return {join_path(absolute, config), absolute, std::move(skills)};
}

}  // namespace

ClientPaths agent_zero() {
  const std::string folder = workspace::absolute_user_path("usr");
  const std::string config = folder + "/settings.json";
  return {config, "", exists(config) ? folder + "/skills" : ""};
}

ClientPaths antigravity() {
  const bool is_early = !is_folder(workspace::absolute_user_path("~/.gemini/config")) &&
                        exists(workspace::absolute_user_path("~/.gemini/antigravity/mcp_config.json"));
  const std::string folder = workspace::absolute_user_path(is_early ? "~/.gemini/antigravity" : "~/.gemini/config");
  return in_folder(folder, "mcp_config.json", folder + "/skills");
}

ClientPaths anythingllm() {
  return in_folder(path_in("STORAGE_DIR", config_folder() + "/anythingllm-desktop/storage"),
                   "plugins/anythingllm_mcp_servers.json", "");
}

ClientPaths claude() {
  const std::string folder = path_in("CLAUDE_CONFIG_DIR", "~/.claude");
  return {join_path(path_in("CLAUDE_CONFIG_DIR", "~"), ".claude.json"), folder, folder + "/skills", "",
          folder + "/CLAUDE.md"};
}

ClientPaths claude_desktop() {
  return in_folder(config_folder() + "/Claude", "claude_desktop_config.json", "");
}

ClientPaths cline() {
  const std::string data = path_in("CLINE_DATA_DIR", path_in("CLINE_DIR", "~/.cline") + "/data");
  return {path_in("CLINE_MCP_SETTINGS_PATH", data + "/settings/cline_mcp_settings.json"), data, shared_skills()};
}

ClientPaths codex() {
  const std::string folder = path_in("CODEX_HOME", "~/.codex");
  return {folder + "/config.toml", folder, shared_skills(), folder + "/skills"};
}

// A new config.yaml would hide an existing config.json, so if there is no config.yaml the server gets its own file.
ClientPaths continue_dev() {
  const std::string folder = path_in("CONTINUE_GLOBAL_DIR", "~/.continue");
  const char* const own_file = "mcpServers/silica-core.json";
  const bool takes_own_file = exists(join_path(folder, own_file)) || !exists(folder + "/config.yaml");
  return in_folder(folder, takes_own_file ? own_file : "config.yaml", folder + "/skills");
}

ClientPaths cursor() {
  return in_folder("~/.cursor", "mcp.json");
}

ClientPaths dsh() {
  return in_folder(path_in("DSH_HOME", "~/.dsh"), "cordis.patch.yml",
                   path_in("DSH_AGENTS_HOME", "~/.agents") + "/skills");
}

ClientPaths gemini() {
  return in_folder(join_path(path_in("GEMINI_CLI_HOME", "~"), ".gemini"), "settings.json");
}

ClientPaths goose() {
  const std::string root = variable("GOOSE_PATH_ROOT");
  return in_folder(is_absolute(root) ? join_path(root, "config") : config_folder() + "/goose", "config.yaml");
}

ClientPaths hermes() {
  const std::string folder = path_in("HERMES_HOME", "~/.hermes");
  return in_folder(folder, "config.yaml", folder + "/skills");
}

ClientPaths librechat() {
  const bool is_url = contains(variable("CONFIG_PATH"), "://");
  return {is_url ? workspace::absolute_user_path("librechat.yaml") : path_in("CONFIG_PATH", "librechat.yaml"), "",
          variable("DEPLOYMENT_SKILLS_DIR").empty() ? "" : path_in("DEPLOYMENT_SKILLS_DIR", "")};
}

ClientPaths lmstudio() {
  std::string folder(trim(read_small_file(workspace::absolute_user_path("~/.lmstudio-home-pointer")).value_or("")));
  if (folder.empty())
    folder = is_folder(workspace::absolute_user_path("~/.cache/lm-studio")) ? "~/.cache/lm-studio" : "~/.lmstudio";
  return in_folder(folder, "mcp.json", "");
}

ClientPaths openclaw() {
  const std::string profile = variable("OPENCLAW_PROFILE");
  const std::string name = profile.empty() || profile == "default" ? ".openclaw" : ".openclaw-" + profile;
  const std::string folder = path_in("OPENCLAW_STATE_DIR", join_path(path_in("OPENCLAW_HOME", "~"), name));
  return {path_in("OPENCLAW_CONFIG_PATH", folder + "/openclaw.json"), folder, folder + "/skills"};
}

ClientPaths opencode() {
  const std::string folder = config_folder() + "/opencode";
  for (const char* name : {"opencode.jsonc", "opencode.json", "config.json"}) {
    if (exists(join_path(folder, name))) return in_folder(folder, name);
  }
  return in_folder(folder, "opencode.json");
}

ClientPaths openhands() {
  return in_folder(path_in("OPENHANDS_PERSISTENCE_DIR", "~/.openhands"), "mcp.json");
}

ClientPaths roo() {
  return in_folder(vscode_user() + "/globalStorage/rooveterinaryinc.roo-cline", "settings/mcp_settings.json");
}

ClientPaths vscode() {
  return in_folder(vscode_user(), "mcp.json");
}

ClientPaths windsurf() {
  const std::string devin = config_folder() + "/devin";
  const std::string older = workspace::absolute_user_path("~/.codeium/windsurf");
  // Current Windsurf builds import the older file, so an existing entry is left in that file.
  const auto has_entry = [](const std::string& folder) {
    return contains(read_small_file(folder + "/mcp_config.json").value_or(""), "\"silica");
  };
  const std::string folder = is_folder(devin) && (has_entry(devin) || !has_entry(older)) ? devin : older;
  return in_folder(folder, "mcp_config.json", folder + "/skills");
}

ClientPaths zed() {
  return in_folder(absolute_in("FLATPAK_XDG_CONFIG_HOME", config_folder()) + "/zed", "settings.json");
}

}  // namespace silica::setup::client_paths
