#pragma once

#include <string_view>

// Detects the files that are never indexed or served. A key inside any other file is redacted: see redaction.hpp.
namespace silica::workspace {

/// Whether a root-relative path is where keys or passwords are kept by convention.
bool is_secret_path(std::string_view path);

/// Whether a file's name and first bytes together mark it as a secret. The name alone is not enough: `passwords.txt`
/// may be a list of passwords or a chapter of a manual.
bool is_secret_file(std::string_view path, std::string_view head);

/// Whether a text, whatever its name, is a private key, or a JSON file that carries one.
bool is_private_key(std::string_view text);

}  // namespace silica::workspace
