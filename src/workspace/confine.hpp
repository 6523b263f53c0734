#pragma once

#include <string>
#include <string_view>

// The one check on every path that a caller gives.
namespace silica::workspace {

/// Where `path` leads, links resolved, relative to `root`. Its last parts need not exist.
/// Throws `out_of_root` if that is outside the root, and `bad_argument` if it is no usable path.
std::string confine(const std::string& root, std::string_view path);

/// As `confine`, for a regular file that exists and that no name marks as a secret.
std::string confine_file(const std::string& root, std::string_view path);

/// As `confine`, for a folder that exists.
std::string confine_folder(const std::string& root, std::string_view path);

}  // namespace silica::workspace
