#pragma once

#include <vector>

#include "codegraph/codebase.hpp"

namespace silica::codegraph {

struct Symbol {
  const SourceFile* file = nullptr;
  const Section* section = nullptr;

  auto operator<=>(const Symbol&) const = default;
};

/// Finds the symbols that a name such as `send`, `Session.send` or `pkg.sessions.Session.send` can mean. What stands
/// before a symbol's own title must be in its file's path or package. Overloads in one file count once.
std::vector<Symbol> find_qualified(FileList& files, std::string_view name);
/// Takes a Rust path that begins with the name of a crate in the root.
std::vector<Symbol> find_in_crate(Codebase& code, std::string_view path);

}  // namespace silica::codegraph
