#pragma once

#include "tools/table.hpp"
#include "util/json.hpp"

// Calling a tool with JSON, as a model does: over MCP, or in the repl.
namespace silica::tools {

/// Returns null if no tool has this name.
const Tool* find_tool(std::string_view name);

/// The JSON Schema of its arguments.
Json input_schema(const Tool& tool);

/// This is like `parse_json`, but each `frontmatter` or `set` object becomes its text, so that the order of its keys is
/// not lost.
Json parse_with_arguments(std::string_view text);

/// It takes what models often send, such as "5" for 5 or null for a default, and throws `bad_argument` for the
/// rest. A tool that reads lists an unknown name as ignored, and one that writes refuses it.
Call prepare_call(const Tool& tool, const Json& arguments);

}  // namespace silica::tools
