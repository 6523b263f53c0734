#include "tools/json_call.hpp"

#include <array>
#include <cmath>

#include "util/utf8.hpp"

namespace silica::tools {
namespace {

// The schema has only the keywords that every model's API accepts, so a default goes in the description.
Json schema_of(const Parameter& parameter) {
  Json schema{{"type", parameter.is_number() ? "integer" : "string"}, {"description", parameter.about}};
  if (const auto* number = std::get_if<int64_t*>(&parameter.slot); number != nullptr && **number > 1)
    schema["description"] = str_cat(parameter.about, " Default: ", **number, '.');
  if (std::holds_alternative<bool*>(parameter.slot)) schema["type"] = "boolean";
  if (std::holds_alternative<std::vector<std::string>*>(parameter.slot)) {
    schema["type"] = "array";
    schema["items"]["type"] = "string";
  }
  if (parameter.is_object()) schema["type"] = "object";
  if (!parameter.choices.empty()) schema["enum"] = split(parameter.choices, ' ');
  return schema;
}

int64_t number_of(const Parameter& parameter, const Json& value) {
  if (value.is_string()) {
    if (const auto number = parse_number<int64_t>(trim(value.get_ref<const std::string&>()))) return *number;
  } else if (value.is_number()) {
    constexpr double k_exact_up_to = 9e15;
    const auto number = value.get<double>();
    if (number == std::floor(number)) return static_cast<int64_t>(std::clamp(number, -k_exact_up_to, k_exact_up_to));
  }
  throw bad_argument(str_cat(parameter.name, " must be a whole number"));
}

std::string text_of(const Parameter& parameter, const Json& value) {
  if (parameter.is_object() && value.is_object()) return util::to_text(value);
  if (!value.is_string())
    throw bad_argument(str_cat(parameter.name, parameter.is_object() ? " must be an object" : " must be text"));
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
  if (value != "true" && value != "false") throw bad_argument(str_cat(parameter.name, " must be true or false"));
  return value == "true";
}

void fill_in(const Call& call, const Json& arguments) {
  for (const Parameter& parameter : call.parameters) {
    if (parameter.name.empty()) continue;
    const Json& value = member(arguments, std::string(parameter.name).c_str());
    if (value.is_null()) {
      if (parameter.is_required()) throw bad_argument(str_cat(parameter.name, " is required: ", parameter.about));
    } else if (parameter.is_number()) {
      parameter.set_number(number_of(parameter, value));
    } else if (const auto* text = std::get_if<std::string*>(&parameter.slot)) {
      **text = text_of(parameter, value);
    } else if (const auto* optional = std::get_if<std::optional<std::string>*>(&parameter.slot)) {
      **optional = text_of(parameter, value);
    } else if (const auto* flag = std::get_if<bool*>(&parameter.slot)) {
      **flag = flag_of(parameter, value);
    } else {
      *std::get<std::vector<std::string>*>(parameter.slot) = texts_of(parameter, value);
    }
  }
}

std::vector<std::string_view> argument_names(const Call& call) {
  std::vector<std::string_view> names;
  for (const Parameter& parameter : call.parameters) {
    if (!parameter.name.empty()) names.push_back(parameter.name);
  }
  return names;
}

std::vector<std::string> unknown_arguments(const Call& call, const Json& arguments) {
  constexpr size_t k_most = 20;
  const std::vector<std::string_view> known = argument_names(call);
  std::vector<std::string> unknown;
  for (auto item = arguments.begin(); arguments.is_object() && item != arguments.end() && unknown.size() < k_most;
       ++item) {
    if (!item->is_null() && !contains(known, item.key())) unknown.push_back(shorten(item.key(), 100));
  }
  return unknown;
}

/// Models that are used to other tools give the one required argument under these names.
Json with_usual_name(const Call& call, Json arguments) {
  constexpr std::array<std::array<const char*, 2>, 6> k_other_names{{{"path", "file_path"},
                                                                     {"path", "file"},
                                                                     {"query", "pattern"},
                                                                     {"pattern", "query"},
                                                                     {"target", "path"},
                                                                     {"target", "symbol"}}};
  for (const auto& [name, other] : k_other_names) {
    const auto parameter = std::ranges::find(call.parameters, name, &Parameter::name);
    if (parameter == call.parameters.end() || !parameter->is_positional() || !member(arguments, name).is_null() ||
        !member(arguments, other).is_string())
      continue;
    arguments[name] = arguments[other];
    arguments.erase(other);
  }
  // The shell's flag for this is `--tags`.
  if (member(arguments, "tags").is_boolean()) arguments["list_tags"] = std::exchange(arguments["tags"], nullptr);
  return arguments;
}

void keep_order(nlohmann::ordered_json& value) {
  for (auto item = value.begin(); value.is_structured() && item != value.end(); ++item) {
    if (value.is_object() && has_word("frontmatter set", item.key()) && item->is_object()) *item = item->dump();
    keep_order(*item);
  }
}

}  // namespace

const Tool* find_tool(std::string_view name) {
  const auto found = std::ranges::find(all_tools(), name, &Tool::mcp_name);
  return name.empty() || found == all_tools().end() ? nullptr : &*found;
}

Json input_schema(const Tool& tool) {
  Json schema{{"type", "object"}, {"properties", Json::object()}};
  const Call call = tool.prepare();
  for (const Parameter& parameter : call.parameters) {
    if (parameter.name.empty() || !parameter.is_listed()) continue;
    schema["properties"][std::string(parameter.name)] = schema_of(parameter);
    if (parameter.is_required()) schema["required"].push_back(parameter.name);
  }
  return schema;
}

Json parse_with_arguments(std::string_view text) {
  Json parsed = parse_json(text);
  const bool has_keys = contains(text, "\"frontmatter\"") || contains(text, "\"set\"");
  if (parsed.is_discarded() || !has_keys || count_keys(parsed) > 2 * k_max_ordered_keys) return parsed;
  auto ordered = nlohmann::ordered_json::parse(text);
  keep_order(ordered);
  return parse_json(ordered.dump());
}

Call prepare_call(const Tool& tool, const Json& arguments) {
  Call call = tool.prepare();
  const bool writes = tool.use == Tool::Use::writes;
  const Json named = writes ? arguments : with_usual_name(call, arguments);
  call.ignored = unknown_arguments(call, named);
  // An argument such as `prepend` would be passed over, and the note replaced against its sender's wish.
  if (writes && !call.ignored.empty()) {
    throw bad_argument(str_cat("there is no argument `", call.ignored.front(),
                               "`, so nothing was written; the arguments are ", join(argument_names(call), ", ")));
  }
  fill_in(call, named);
  return call;
}

}  // namespace silica::tools
