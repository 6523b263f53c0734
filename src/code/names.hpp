#pragma once

#include <string>
#include <string_view>
#include <vector>

// Names as source writes them, in the form that the index keeps.
namespace silica::code {

std::string_view unquoted(std::string_view text);

/// `Box<T>::size` is `Box.size`.
std::string dotted_name(std::string_view written);

struct ImportedName {
  std::string path;  ///< Dotted. It ends in `*` for a wildcard.
  std::string alias;
};

/// Spells out an import with lists in braces, such as `use a::{b, c::{d as e, *}}`.
std::vector<ImportedName> expand_import_list(std::string_view written);

}  // namespace silica::code
