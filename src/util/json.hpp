#pragma once

#include <nlohmann/json.hpp>
#include <string_view>

// Helpers for untrusted JSON. This header is slow to compile, so include it only where JSON is read.
namespace silica::inline util {

using Json = nlohmann::json;

/// Returns a discarded value if the text is not JSON or nests too deeply, so that recursion cannot overflow the stack.
Json parse_json(std::string_view text);

/// Keeping the order of an object's keys takes quadratic time, so it is done only up to this many.
constexpr size_t k_max_ordered_keys = 2000;
/// Counts the keys of all the objects in `value`, at any depth.
size_t count_keys(const Json& value);

/// Returns an object's member, or JSON null if it is missing or `object` is not an object.
const Json& member(const Json& object, const char* key);
/// Returns an object's string member, or an empty string if it is missing or has another type.
std::string text_member(const Json& object, const char* key);

/// Serializes compactly. Invalid UTF-8 bytes become U+FFFD.
std::string to_text(const Json& value);

}  // namespace silica::inline util
