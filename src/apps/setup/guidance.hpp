#pragma once

#include <string>
#include <string_view>

// The marked block of `agent_guidance` in a CLAUDE.md.
namespace silica::setup {

bool has_guidance(std::string_view text);

/// These throw `bad_argument` if a block is begun and not ended.
std::string with_guidance(std::string_view text);
std::string without_guidance(std::string_view text);

}  // namespace silica::setup
