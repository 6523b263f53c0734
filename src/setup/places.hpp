#pragma once

#include "setup/clients.hpp"

// Each client's files on Linux, under the variables that the client itself obeys.
namespace silica::setup::places {

Places agent_zero();
Places antigravity();
Places anythingllm();
Places claude();
Places claude_desktop();
Places cline();
Places codex();
Places continue_dev();
Places cursor();
Places dsh();
Places gemini();
Places goose();
Places hermes();
Places librechat();
Places lmstudio();
Places openclaw();
Places opencode();
Places openhands();
Places roo();
Places vscode();
Places windsurf();
Places zed();

}  // namespace silica::setup::places
