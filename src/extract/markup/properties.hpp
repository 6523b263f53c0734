#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "document/document.hpp"

// A note's tags, aliases and properties, as Obsidian reads them.
namespace silica::extract {

/// A document's note says this, and then why.
constexpr std::string_view k_unparsed_front_matter = "it has no properties, as its front matter does not parse";

/// Adds an edge for each alias, tag and property value in the front matter. If that does not parse, it adds none and
/// returns why.
std::string read_properties(std::string_view text, std::vector<Edge>& edges);

/// Returns the offset and the name of each `#tag`. Code and HTML in `prose` must already be blanked out.
std::vector<std::pair<size_t, std::string_view>> find_tags(std::string_view prose);

/// Returns the form in which tags are compared: in lower case, and without the `#`.
std::string tag_key(std::string_view tag);

/// Returns the form in which property values are compared: in lower case, and a link as its target.
std::string value_key(std::string_view value);

}  // namespace silica::extract
