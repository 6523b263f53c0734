#pragma once

#include <string>
#include <string_view>

#include "util/storage.hpp"

// Claude Code's hooks. Each takes the event's JSON, and returns JSON that adds to the model's context, or nothing.
namespace silica::hooks {

/// In an uninitialized project, offers to run `init`. In an initialized one, supplies the agent guidance unless a
/// CLAUDE.md already has it. It leaves both to the plugin's module where that runs.
std::string start_hook(std::string_view event);

/// In an initialized project, steers a question that names no identifier to `silica_search`.
std::string prompt_hook(std::string_view event);

/// Tells the plugin's module what the start hook would do: `{"root", "offer", "guidance"}`.
std::string status_hook(std::string_view event);

/// Stops the start hook from offering `init` in `folder`, or in every folder if `folder` is empty.
void dismiss_offer(const std::string& folder, Storage& storage);

}  // namespace silica::hooks
