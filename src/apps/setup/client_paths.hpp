#pragma once

#include "apps/setup/clients.hpp"

// These functions locate each client's files on a system, honouring the same environment variables as the client.
namespace silica::setup::client_paths {

ClientPaths agent_zero(System system);
ClientPaths antigravity(System system);
ClientPaths anythingllm(System system);
ClientPaths claude(System system);
ClientPaths claude_desktop(System system);
ClientPaths cline(System system);
ClientPaths codex(System system);
ClientPaths continue_dev(System system);
ClientPaths cursor(System system);
ClientPaths dsh(System system);
ClientPaths gemini(System system);
ClientPaths goose(System system);
ClientPaths hermes(System system);
ClientPaths librechat(System system);
ClientPaths lmstudio(System system);
ClientPaths openclaw(System system);
ClientPaths opencode(System system);
ClientPaths openhands(System system);
ClientPaths roo(System system);
ClientPaths vscode(System system);
ClientPaths windsurf(System system);
ClientPaths zed(System system);

}  // namespace silica::setup::client_paths
