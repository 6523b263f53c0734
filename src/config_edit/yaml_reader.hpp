#pragma once

#include "config_edit/syntax.hpp"

namespace silica::config_edit {

/// Aliases and tagged scalars are opaque. A node in a block ends where its last quoted or bracketed part does, or with
/// the first line of its last scalar.
ConfigNode parse_yaml(std::string_view text);

/// Where the scalar or alias that begins at `at` ends; for one without quotes, on its first line.
size_t yaml_token_end(std::string_view text, size_t at, bool in_brackets);

}  // namespace silica::config_edit
