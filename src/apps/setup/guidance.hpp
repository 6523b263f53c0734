#pragma once

#include <string>
#include <string_view>

// Whether the text of a CLAUDE.md contains the marked block that holds `agent_guidance`.
namespace silica::setup {

bool has_guidance(std::string_view text);

/// These add or remove the block. They throw `bad_argument` if it has a start marker but no end marker.
std::string with_guidance(std::string_view text);
std::string without_guidance(std::string_view text);

}  // namespace silica::setup
