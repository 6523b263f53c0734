#pragma once

#include "mcp/protocol.hpp"
#include "tools/table.hpp"

// The table of tools, in MCP's terms.
namespace silica::mcp {

/// With only the fields that the revision knows.
Json list_tools(std::string_view revision);

/// Null if no tool has this name.
const Tool* find_tool(std::string_view name);

/// Puts the arguments into the call's request. It takes what models often send, such as "5" for 5 or null for a
/// default, ignores unknown names, and throws `bad_argument` for the rest.
void fill_in(const Call& call, const Json& arguments);

Json tool_result(const std::string& text, bool is_error);
/// The reply as one text item, and an image item beside it if it has a picture.
Json tool_result(const Reply& reply);

}  // namespace silica::mcp
