#pragma once

#include "apps/setup/clients.hpp"

// Each client's files on Linux, under the variables that the client itself obeys.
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
