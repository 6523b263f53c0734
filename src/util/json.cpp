#include "util/json.hpp"

#include "util/limits.hpp"

namespace silica::inline util {
namespace {

bool nests_too_deeply(std::string_view text) {
  size_t depth = 0;
  bool in_string = false;
  for (size_t at = 0; at < text.size() && depth <= k_nesting_limit; ++at) {
    const char c = text[at];
    if (c == '\\') ++at;
    if (c == '"') in_string = !in_string;
    if (!in_string && (c == '[' || c == '{')) ++depth;
    if (!in_string && (c == ']' || c == '}') && depth > 0) --depth;
  }
  return depth > k_nesting_limit;
}

}  // namespace

Json parse_json(std::string_view text) {
  return nests_too_deeply(text) ? Json(Json::value_t::discarded) : Json::parse(text, nullptr, false);
}

size_t count_keys(const Json& value) {
  if (!value.is_structured()) return 0;
  size_t count = value.is_object() ? value.size() : 0;
  for (const Json& inner : value) count += count_keys(inner);
  return count;
}

const Json& member(const Json& object, const char* key) {
  // This is never destroyed, because another thread may use it while the process exits.
  static const Json* const null = new Json;
  const auto found = object.find(key);
  return found == object.end() ? *null : *found;
}

std::string text_member(const Json& object, const char* key) {
  const Json& value = member(object, key);
  return value.is_string() ? value.get<std::string>() : "";
}

std::string to_text(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace silica::inline util
