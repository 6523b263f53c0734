#pragma once

#include <nlohmann/json.hpp>
#include <string_view>

// JSON that comes from outside. The header is heavy, so include it only where JSON is read.
namespace silica::inline util {

using Json = nlohmann::json;

/// Discarded if it is not JSON, or nests beyond the limit, so that no walk over it can overflow the stack.
Json parse_json(std::string_view text);

/// Keeping the order of an object's keys takes quadratic time, so it is done only up to this many.
constexpr size_t k_max_ordered_keys = 2000;
/// Of all the objects in it.
size_t count_keys(const Json& value);

/// The member of an object; null if it has none, or is no object.
const Json& member(const Json& object, const char* key);
/// Empty unless the member is a string.
std::string text_member(const Json& object, const char* key);

/// Compact. A byte that is not UTF-8 becomes U+FFFD.
std::string to_text(const Json& value);

}  // namespace silica::inline util
