#pragma once

#include <string>
#include <string_view>

namespace silica::notes {

/// Formats a JSON object as front matter, with the `---` lines and the keys in their original order. An empty object
/// gives an empty string. Throws `bad_argument`.
std::string front_matter_from_json(std::string_view json);

}  // namespace silica::notes
