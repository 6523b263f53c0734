#include "apps/mcp/tool_calls.hpp"

namespace silica::mcp {
namespace {

Json describe(const tools::Tool& tool, std::string_view revision) {
  Json json{{"name", tool.mcp_name}, {"description", tool.for_agents}, {"inputSchema", tools::input_schema(tool)}};
  if (revision >= k_with_annotations) {
    const bool reads = tool.use != tools::Tool::Use::writes;
    json["annotations"] = {
        {"readOnlyHint", reads}, {"destructiveHint", !reads}, {"idempotentHint", reads}, {"openWorldHint", false}};
  }
  if (revision >= k_with_titles) {
    json["title"] = tool.summary;
    if (tool.use == tools::Tool::Use::always_loaded) json["_meta"]["anthropic/alwaysLoad"] = true;
  }
  return json;
}

}  // namespace

bool is_served(const tools::Tool& tool, bool extended) {
  return !tool.mcp_name.empty() && (extended || tool.use != tools::Tool::Use::extended);
}

Json list_tools(std::string_view revision, bool extended) {
  Json list = Json::array();
  for (const tools::Tool& tool : tools::all_tools()) {
    if (is_served(tool, extended)) list.push_back(describe(tool, revision));
  }
  return list;
}

Json tool_result(const std::string& text, bool is_error) {
  return {{"content", Json::array({{{"type", "text"}, {"text", text}}})}, {"isError", is_error}};
}

Json tool_result(const tools::Answer& answer) {
  Json result = tool_result(answer.shown, false);
  if (const auto* read = std::get_if<ReadReply>(&answer.reply); read != nullptr && read->image) {
    result["content"].push_back({{"type", "image"}, {"mimeType", "image/png"}, {"data", base64(read->image->png)}});
  }
  return result;
}

}  // namespace silica::mcp
