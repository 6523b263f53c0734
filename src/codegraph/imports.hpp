#pragma once

#include <string>
#include <string_view>

#include "codegraph/codebase.hpp"

// Each language's rules for where an import leads.
namespace silica::codegraph {

/// What an import makes visible.
struct Import {
  SourceFiles files;   ///< Empty if it leads out of the root.
  std::string member;  ///< The one name taken from them; empty if it names the module itself.
};

/// The name under which the import is known in the file; empty if it has none.
std::string_view local_name(const SourceFile& file, const EdgeView& edge);
/// Whether it makes all the names of its module visible without a prefix.
bool opens_module(const SourceFile& file, const EdgeView& edge);

Import resolve_import(Codebase& code, const SourceFile& file, const EdgeView& edge);
/// Whether it leads to the same place from every file of the language.
bool is_global_import(const SourceFile& file, const EdgeView& edge);

/// Whether each sees the other's top-level names without an import.
bool share_scope(const SourceFile& a, const SourceFile& b);

/// How to list an import that leads out of the root; empty for the standard library, or a path that leads nowhere.
std::string external_name(const SourceFile& file, const EdgeView& edge);

/// The names by which other files' imports can mention this one.
std::vector<std::string> import_names(const SourceFile& file);

}  // namespace silica::codegraph
