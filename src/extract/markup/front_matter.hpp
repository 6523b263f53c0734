#pragma once

#include <map>
#include <string>
#include <string_view>

namespace silica::extract {

/// Returns the YAML block at the top of a note, including both `---` lines. It is empty if there is none.
std::string_view front_matter_block(std::string_view text);

/// Returns the front matter keys that have scalar values. Invalid YAML gives an empty map.
std::map<std::string, std::string> front_matter_values(std::string_view text);

}  // namespace silica::extract
