#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace silica::extract {

/// The YAML block at the top of a note, with both of its `---` lines; empty if there is none.
std::string_view front_matter_block(std::string_view text);

/// Its keys that have a single value. Front matter that is not valid YAML has none.
std::map<std::string, std::string> front_matter_values(std::string_view text);

/// The other names that a note gives itself, under `aliases` or `alias`.
std::vector<std::string> front_matter_aliases(std::string_view text);

}  // namespace silica::extract
