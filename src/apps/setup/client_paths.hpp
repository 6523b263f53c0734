#pragma once

#include "apps/setup/clients.hpp"

// These functions locate each client's files on Linux, honouring the same environment variables as the client.
namespace silica::setup::client_paths {

ClientPaths agent_zero();
ClientPaths antigravity();
ClientPaths anythingllm();
ClientPaths claude();
ClientPaths claude_desktop();
ClientPaths cline();
ClientPaths codex();
ClientPaths continue_dev();
ClientPaths cursor();
ClientPaths dsh();
ClientPaths gemini();
ClientPaths goose();
ClientPaths hermes();
ClientPaths librechat();
ClientPaths lmstudio();
ClientPaths openclaw();
ClientPaths opencode();
ClientPaths openhands();
ClientPaths roo();
ClientPaths vscode();
ClientPaths windsurf();
ClientPaths zed();

}  // namespace silica::setup::client_paths
