#pragma once

#include <string>
#include <string_view>

#include "document/document.hpp"

namespace silica::codegraph {

/// The declaration on one line, indented by its depth. With `with_doc`, the first line of its doc comment follows.
std::string signature_line(std::string_view text, const Section& symbol, bool with_doc);

/// By its name (`_x`, but not `__x__`) or its keywords.
bool is_private(std::string_view text, const Section& symbol);

}  // namespace silica::codegraph
