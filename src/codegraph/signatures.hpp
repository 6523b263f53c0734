#pragma once

#include <string>
#include <string_view>

#include "document/document.hpp"

namespace silica::codegraph {

/// Renders the declaration on one line, indented by its depth. `with_doc` appends the first line of its doc comment.
std::string signature_line(std::string_view text, const Section& symbol, bool with_doc);

/// A symbol is private by its name (`_x`, but not `__x__`) or by its keywords.
bool is_private(std::string_view text, const Section& symbol);

}  // namespace silica::codegraph
