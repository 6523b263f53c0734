#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "platform/path.hpp"

// The parts of a path. Among paths that are relative to a root, the root itself is the empty path.
namespace silica::inline util {

std::string_view file_name(std::string_view path);
std::string_view without_extension(std::string_view path);
inline std::string_view file_stem(std::string_view path) {
  return file_name(without_extension(path));
}
/// Lower case, without the dot.
std::string extension_of(std::string_view path);
/// This serves URLs too.
std::string without_final_slashes(std::string_view path);

/// A relative path without `.`, `..` and doubled slashes; nothing if it climbs out of where it starts.
std::optional<std::string> normalize_path(std::string_view path);

}  // namespace silica::inline util
