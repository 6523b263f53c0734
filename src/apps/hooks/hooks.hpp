#pragma once

#include <string>
#include <string_view>

#include "util/storage.hpp"

// Claude Code's hooks. Each takes the event's JSON, and returns JSON that adds to the model's context, or nothing.
namespace silica::hooks {

/// Offers to adopt the project, or in an adopted one supplies the guidance that no CLAUDE.md has.
std::string start_hook(std::string_view event);

/// In an adopted project, steers a question that names no identifier to `silica_search`.
std::string prompt_hook(std::string_view event);

/// Ends the start hook's offer for one folder or, if that is empty, for all.
void dismiss_offer(const std::string& folder, Storage& storage);

}  // namespace silica::hooks
