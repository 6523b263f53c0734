#include "setup/clients.hpp"

#include <array>

#include "base/path.hpp"
#include "setup/places.hpp"

namespace silica::setup {
namespace {

using enum Client::Form;
using enum Client::Root;

constexpr std::string_view k_plain = R"({"command": "", "args": []})";
constexpr std::string_view k_typed = R"({"type": "stdio", "command": "", "args": []})";
constexpr std::string_view k_in_container = "The command and the root must be paths inside its container. Restart it.";

const std::array k_clients{
    Client{"claude", places::claude, &k_json, "mcpServers", k_typed},
    Client{"codex", places::codex, &k_toml, "mcp_servers", k_plain},
    Client{"cursor", places::cursor, &k_json, "mcpServers", k_typed, by_key, variable},
    Client{"windsurf", places::windsurf, &k_json, "mcpServers", k_plain},
    Client{"zed", places::zed, &k_json5, "context_servers", k_plain},
    Client{"cline", places::cline, &k_json, "mcpServers",
           R"({"command": "", "args": [], "disabled": false,
               "autoApprove": ["silica_files", "silica_search", "silica_read", "silica_code_pack"]})"},
    Client{"roo", places::roo, &k_json, "mcpServers",
           R"({"command": "", "args": [], "disabled": false,
               "alwaysAllow": ["silica_files", "silica_search", "silica_read", "silica_code_pack"]})"},
    Client{"continue", places::continue_dev, &k_yaml, "mcpServers", k_plain, by_name, found, "",
           R"({"name": "Local Config", "version": "1.0.0"})"},
    Client{"goose", places::goose, &k_yaml, "extensions",
           R"({"type": "stdio", "name": "silica-core", "enabled": true, "cmd": "", "args": [], "timeout": 300})"},
    Client{"opencode", places::opencode, &k_json5, "mcp", R"({"type": "local", "command": [], "enabled": true})"},
    Client{"openhands", places::openhands, &k_json, "mcpServers", k_plain, by_key, found,
           "Restart its CLI. The web app takes servers from its Settings page: see `silica-core setup generic`."},
    Client{"gemini", places::gemini, &k_json5, "mcpServers", k_plain, by_key, found,
           "Restart it. It starts servers only in folders that you have trusted."},
    Client{"antigravity", places::antigravity, &k_json, "mcpServers", k_plain},
    Client{"dsh", places::dsh, &k_yaml, "", R"({"transport": "stdio", "command": "", "args": []})", patches},
    Client{"hermes", places::hermes, &k_yaml, "mcp_servers", k_plain, by_key, found, "Run /reload-mcp in it."},
    Client{"openclaw", places::openclaw, &k_json5, "mcp servers", k_plain, by_key, pinned, "Restart its gateway."},
    Client{"agent-zero", places::agent_zero, &k_json, "mcp_servers", k_plain, in_text, pinned, k_in_container},
    Client{"claude-desktop", places::claude_desktop, &k_json, "mcpServers", k_plain, by_key, pinned},
    Client{"lmstudio", places::lmstudio, &k_json, "mcpServers", k_plain, by_key, pinned},
    Client{"anythingllm", places::anythingllm, &k_json, "mcpServers", k_plain, by_key, pinned,
           "Press Refresh on its Agent Skills page."},
    Client{"librechat", places::librechat, &k_yaml, "mcpServers",
           R"({"type": "stdio", "command": "", "args": [], "serverInstructions": true})", by_key, pinned,
           k_in_container, R"({"version": null})"},
    Client{"vscode", places::vscode, &k_json5, "servers", k_typed},
};

}  // namespace

std::span<const Client> clients() {
  return k_clients;
}

Client for_config(const Client& client, std::string_view config) {
  if (client.form != by_name || extension_of(config) != "json") return client;
  return {client.name, client.places, &k_json, client.container, client.entry};
}

}  // namespace silica::setup
