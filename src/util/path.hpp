#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "platform/path.hpp"

// Functions that split a path into its parts. As a root-relative path, the root itself is the empty string.
namespace silica::inline util {

std::string_view file_name(std::string_view path);
std::string_view without_extension(std::string_view path);
inline std::string_view file_stem(std::string_view path) {
  return file_name(without_extension(path));
}
/// Returns the extension in lower case, without the dot.
std::string extension_of(std::string_view path);
/// Strips trailing slashes from a path or a URL.
std::string without_final_slashes(std::string_view path);

/// Removes `.`, `..` and doubled slashes from a relative path. Returns nothing if the path climbs above its start.
std::optional<std::string> normalize_path(std::string_view path);

}  // namespace silica::inline util
