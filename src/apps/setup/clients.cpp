#include "apps/setup/clients.hpp"

#include <array>

#include "apps/setup/client_paths.hpp"
#include "util/path.hpp"

namespace silica::setup {
namespace {

using enum Client::Form;
using enum Client::Root;

constexpr std::string_view k_plain = R"({"command": "", "args": []})";
constexpr std::string_view k_typed = R"({"type": "stdio", "command": "", "args": []})";
constexpr std::string_view k_in_container = "The command and the root must be paths inside its container. Restart it.";

const std::array k_clients{
    Client{"claude", client_paths::claude, &config_edit::k_json, "mcpServers", k_typed},
    Client{"codex", client_paths::codex, &config_edit::k_toml, "mcp_servers", k_plain, by_key, found,
           "Restart codex. It gives a server few variables, so put a proxy or a key in ~/.silica/.env."},
    Client{"cursor", client_paths::cursor, &config_edit::k_json, "mcpServers", k_typed, by_key, variable},
    Client{"windsurf", client_paths::windsurf, &config_edit::k_json, "mcpServers", k_plain},
    Client{"zed", client_paths::zed, &config_edit::k_json5, "context_servers", k_plain},
    Client{"cline", client_paths::cline, &config_edit::k_json, "mcpServers",
           R"({"command": "", "args": [], "disabled": false,
               "autoApprove": ["silica_files", "silica_search", "silica_find", "silica_read", "silica_code_pack"]})",
           by_key, pinned},
    Client{"roo", client_paths::roo, &config_edit::k_json, "mcpServers",
           R"({"command": "", "args": [], "disabled": false,
               "alwaysAllow": ["silica_files", "silica_search", "silica_find", "silica_read", "silica_code_pack"]})"},
    Client{"continue", client_paths::continue_dev, &config_edit::k_yaml, "mcpServers", k_plain, by_name, found, "",
           R"({"name": "Local Config", "version": "1.0.0"})"},
    Client{"goose", client_paths::goose, &config_edit::k_yaml, "extensions",
           R"({"type": "stdio", "name": "silica-core", "enabled": true, "cmd": "", "args": [], "timeout": 300})"},
    Client{"opencode", client_paths::opencode, &config_edit::k_json5, "mcp",
           R"({"type": "local", "command": [], "enabled": true})"},
    Client{"openhands", client_paths::openhands, &config_edit::k_json, "mcpServers", k_plain, by_key, found,
           "Restart its CLI. The web app takes servers from its Settings page: see `silica-core setup generic`."},
    Client{"gemini", client_paths::gemini, &config_edit::k_json5, "mcpServers", k_plain, by_key, found,
           "Restart it. It starts servers only in folders that you have trusted."},
    Client{"antigravity", client_paths::antigravity, &config_edit::k_json, "mcpServers", k_plain},
    Client{"dsh", client_paths::dsh, &config_edit::k_yaml, "", R"({"transport": "stdio", "command": "", "args": []})",
           patches},
    Client{"hermes", client_paths::hermes, &config_edit::k_yaml, "mcp_servers", k_plain, by_key, found,
           "Run /reload-mcp in it."},
    Client{"openclaw", client_paths::openclaw, &config_edit::k_json5, "mcp servers", k_plain, by_key, pinned,
           "Restart its gateway."},
    Client{"agent-zero", client_paths::agent_zero, &config_edit::k_json, "mcp_servers", k_plain, in_text, pinned,
           k_in_container},
    Client{"claude-desktop", client_paths::claude_desktop, &config_edit::k_json, "mcpServers", k_plain, by_key, pinned},
    Client{"lmstudio", client_paths::lmstudio, &config_edit::k_json, "mcpServers", k_plain, by_key, pinned},
    Client{"anythingllm", client_paths::anythingllm, &config_edit::k_json, "mcpServers", k_plain, by_key, pinned,
           "Press Refresh on its Agent Skills page."},
    Client{"librechat", client_paths::librechat, &config_edit::k_yaml, "mcpServers",
           R"({"type": "stdio", "command": "", "args": [], "serverInstructions": true})", by_key, pinned,
           k_in_container, R"({"version": null})"},
    Client{"vscode", client_paths::vscode, &config_edit::k_json5, "servers", k_typed},
};

}  // namespace

std::span<const Client> clients() {
  return k_clients;
}

Client for_config(const Client& client, std::string_view config) {
  if (client.form != by_name || extension_of(config) != "json") return client;
  return {client.name, client.paths, &config_edit::k_json, client.container, client.entry};
}

}  // namespace silica::setup
