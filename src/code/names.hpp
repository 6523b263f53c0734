#pragma once

#include <string>
#include <string_view>
#include <vector>

// These functions convert names from their source spelling to the form that the index stores.
namespace silica::code {

std::string_view unquoted(std::string_view text);

/// Converts `Box<T>::size` to `Box.size`.
std::string dotted_name(std::string_view written);

struct ImportedName {
  std::string path;  ///< The path is dotted, and ends in `*` for a wildcard.
  std::string alias;
};

/// Expands an import with lists in braces, such as `use a::{b, c::{d as e, *}}`.
std::vector<ImportedName> expand_import_list(std::string_view written);

}  // namespace silica::code
