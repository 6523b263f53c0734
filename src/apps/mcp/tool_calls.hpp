#pragma once

#include "apps/mcp/protocol.hpp"
#include "tools/answer.hpp"
#include "tools/json_call.hpp"

// The table of tools, in MCP's terms.
namespace silica::mcp {

bool is_served(const tools::Tool& tool, bool extended);

/// The list has only the fields that the revision knows.
Json list_tools(std::string_view revision, bool extended);

Json tool_result(const std::string& text, bool is_error);
/// Returns the reply as one text item, and an image item beside it if it has a picture.
Json tool_result(const tools::Answer& answer);

}  // namespace silica::mcp
