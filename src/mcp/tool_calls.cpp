#include "mcp/tool_calls.hpp"

#include <cmath>

namespace silica::mcp {
namespace {

// Only the keywords that every model's API accepts: ranges and defaults go in the description.
Json schema_of(const Parameter& parameter) {
  Json schema{{"type", parameter.is_number() ? "integer" : "string"}, {"description", parameter.description()}};
  if (std::holds_alternative<bool*>(parameter.slot)) schema["type"] = "boolean";
  if (std::holds_alternative<std::vector<std::string>*>(parameter.slot)) {
    schema["type"] = "array";
    schema["items"]["type"] = "string";
  }
  if (!parameter.choices.empty()) schema["enum"] = split(parameter.choices, ' ');
  return schema;
}

Json describe(const Tool& tool, std::string_view revision) {
  Json schema{{"type", "object"}, {"properties", Json::object()}};
  const Call call = tool.prepare();
  for (const Parameter& parameter : call.parameters) {
    schema["properties"][std::string(parameter.name)] = schema_of(parameter);
    if (parameter.is_required()) schema["required"].push_back(parameter.name);
  }
  Json json{{"name", tool.mcp_name}, {"description", tool.for_agents}, {"inputSchema", schema}};
  if (revision >= k_with_annotations) {
    json["annotations"] = {
        {"readOnlyHint", true}, {"destructiveHint", false}, {"idempotentHint", true}, {"openWorldHint", false}};
  }
  if (revision >= k_with_titles) {
    json["title"] = tool.summary;
    if (tool.always_load) json["_meta"]["anthropic/alwaysLoad"] = true;
  }
  return json;
}

int64_t number_of(const Parameter& parameter, const Json& value) {
  if (value.is_string()) {
    if (const auto number = parse_number<int64_t>(trim(value.get_ref<const std::string&>()))) return *number;
  } else if (value.is_number()) {
    constexpr double k_exact_up_to = 9e15;
    const auto number = value.get<double>();
    if (number == std::floor(number)) return static_cast<int64_t>(std::clamp(number, -k_exact_up_to, k_exact_up_to));
  }
  throw bad_argument(cat(parameter.name, " must be a whole number"));
}

std::string text_of(const Parameter& parameter, const Json& value) {
  if (!value.is_string()) throw bad_argument(cat(parameter.name, " must be text"));
  return value.get<std::string>();
}

std::vector<std::string> texts_of(const Parameter& parameter, const Json& value) {
  if (!value.is_array()) return {text_of(parameter, value)};
  std::vector<std::string> texts;
  for (const Json& item : value) texts.push_back(text_of(parameter, item));
  return texts;
}

bool flag_of(const Parameter& parameter, const Json& value) {
  if (value.is_boolean()) return value.get<bool>();
  if (value != "true" && value != "false") throw bad_argument(cat(parameter.name, " must be true or false"));
  return value == "true";
}

}  // namespace

Json list_tools(std::string_view revision) {
  Json list = Json::array();
  for (const Tool& tool : tools()) {
    if (!tool.mcp_name.empty()) list.push_back(describe(tool, revision));
  }
  return list;
}

const Tool* find_tool(std::string_view name) {
  const auto found = std::ranges::find(tools(), name, &Tool::mcp_name);
  return name.empty() || found == tools().end() ? nullptr : &*found;
}

void fill_in(const Call& call, const Json& arguments) {
  for (const Parameter& parameter : call.parameters) {
    const Json& value = member(arguments, std::string(parameter.name).c_str());
    if (value.is_null()) {
      if (parameter.is_required()) throw bad_argument(cat(parameter.name, " is required: ", parameter.about));
    } else if (parameter.is_number()) {
      parameter.set_number(number_of(parameter, value));
    } else if (const auto* text = std::get_if<std::string*>(&parameter.slot)) {
      **text = text_of(parameter, value);
    } else if (const auto* flag = std::get_if<bool*>(&parameter.slot)) {
      **flag = flag_of(parameter, value);
    } else {
      *std::get<std::vector<std::string>*>(parameter.slot) = texts_of(parameter, value);
    }
  }
}

Json tool_result(const std::string& text, bool is_error) {
  return {{"content", Json::array({{{"type", "text"}, {"text", text}}})}, {"isError", is_error}};
}

Json tool_result(const Reply& reply) {
  Json result = tool_result(to_json(reply, JsonStyle::compact), false);
  if (const auto* read = std::get_if<ReadReply>(&reply); read != nullptr && read->image) {
    result["content"].push_back({{"type", "image"}, {"mimeType", "image/png"}, {"data", base64(read->image->png)}});
  }
  return result;
}

}  // namespace silica::mcp
