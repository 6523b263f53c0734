#pragma once

#include <string>
#include <string_view>

// Keeps paths inside the root. Every path that a caller supplies goes through these functions.
namespace silica::workspace {

/// Resolves symlinks in `path` and returns it relative to `root`. Its last components need not exist. Throws
/// `out_of_root` if it leads outside the root, and `bad_argument` if it is not a usable path.
std::string confine(const std::string& root, std::string_view path);

/// Like `confine`, but requires an existing regular file that is not named like a secret.
std::string confine_file(const std::string& root, std::string_view path);

/// Like `confine`, but requires an existing folder.
std::string confine_folder(const std::string& root, std::string_view path);

}  // namespace silica::workspace
