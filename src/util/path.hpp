#pragma once

#include <optional>
#include <string>
#include <string_view>

// Paths as text, with `/` between names. Nothing here touches the disk. The root itself is the empty path.
namespace silica::inline util {

std::string join_path(std::string_view folder, std::string_view name);
std::string_view file_name(std::string_view path);
std::string_view parent_path(std::string_view path);
std::string_view without_extension(std::string_view path);
inline std::string_view file_stem(std::string_view path) {
  return file_name(without_extension(path));
}
/// Lower case, without the dot.
std::string extension_of(std::string_view path);
/// Of a URL too.
std::string without_final_slashes(std::string_view path);

/// Whether `path` is `folder` or lies below it.
bool is_within(std::string_view path, std::string_view folder);
/// `path`, which is within `folder`, as seen from there.
std::string_view relative_to(std::string_view path, std::string_view folder);
/// A relative path without `.`, `..` and doubled slashes; nothing if it climbs out of where it starts.
std::optional<std::string> normalize_path(std::string_view path);

}  // namespace silica::inline util
