#pragma once

#include <string_view>

namespace silica {

/// Whether a root-relative path is where keys or passwords are kept by convention.
bool is_secret_path(std::string_view path);

/// Whether a text, whatever its name, is a private key, or a JSON file that carries one.
bool is_private_key(std::string_view text);

}  // namespace silica
