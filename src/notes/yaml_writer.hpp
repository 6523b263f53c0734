#pragma once

#include <string>
#include <string_view>

namespace silica::notes {

/// A JSON object as a note's front matter, with its `---` lines and its keys in their order. Empty for an empty object.
/// Throws `bad_argument`.
std::string front_matter_from_json(std::string_view json);

}  // namespace silica::notes
