#pragma once

#include <string>
#include <string_view>

namespace silica::notes {

/// Merges the keys of a JSON object into a note's front matter, and removes those that are null. All other bytes stay.
/// Throws `bad_argument`, also if the front matter does not parse.
std::string set_properties(std::string_view note, std::string_view json);

}  // namespace silica::notes
