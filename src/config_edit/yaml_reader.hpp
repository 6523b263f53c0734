#pragma once

#include "config_edit/syntax.hpp"

namespace silica::config_edit {

/// Parses one YAML document. Aliases and tagged scalars are kept as source text. A block node ends at the end of its
/// last quoted or bracketed part, or of the first line of its last plain scalar.
ConfigNode parse_yaml(std::string_view text);

/// Returns the end of the scalar or alias that begins at `at`. For an unquoted scalar, only the first line counts.
size_t yaml_token_end(std::string_view text, size_t at, bool in_brackets);

}  // namespace silica::config_edit
