// Picking replies apart.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "support/text.hpp"

namespace silica::test {

using Json = nlohmann::json;

/// Throws, quoting the text, unless it is one JSON value in valid UTF-8.
Json parse_json(const std::string& text);

/// One string field of each row, in order.
Strings column(const Json& rows, const std::string& field);

/// The first row whose field has that value. Throws if there is none.
Json row_with(const Json& rows, const std::string& field, const Json& value);

/// The files that a search reply has hits in, sorted.
Strings hit_paths(const Json& reply);

/// The rows of a find reply as `path:line`, in order.
Strings places(const Json& reply);

/// The outline of a read reply as `level title @line`, and `-end_line` after it if `with_ends`.
Strings outline_of(const Json& reply, bool with_ends = false);

/// Whether the value is a string that holds `part`.
bool mentions(const Json& value, const std::string& part);

/// Whether the value is a string and not empty.
bool is_text(const Json& value);

}  // namespace silica::test
