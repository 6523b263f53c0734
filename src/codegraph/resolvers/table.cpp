#include "codegraph/resolvers/table.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace silica::codegraph {
namespace {

struct ResolverRow {
  code::ImportStyle style;
  const ImportResolver& (*resolver)();
};

constexpr std::array k_resolvers{
    ResolverRow{code::ImportStyle::elixir, elixir_resolver},
    ResolverRow{code::ImportStyle::file, file_resolver},
    ResolverRow{code::ImportStyle::go, go_resolver},
    ResolverRow{code::ImportStyle::haskell, haskell_resolver},
    ResolverRow{code::ImportStyle::header, header_resolver},
    ResolverRow{code::ImportStyle::lua, lua_resolver},
    ResolverRow{code::ImportStyle::namespaces, namespaces_resolver},
    ResolverRow{code::ImportStyle::node, node_resolver},
    ResolverRow{code::ImportStyle::python, python_resolver},
    ResolverRow{code::ImportStyle::rust, rust_resolver},
    ResolverRow{code::ImportStyle::swift, swift_resolver},
    ResolverRow{code::ImportStyle::zig, zig_resolver},
};

}  // namespace

const ImportResolver& resolver_for(const SourceFile& file) {
  const auto* row = std::ranges::find(k_resolvers, file.language()->imports, &ResolverRow::style);
  if (row == k_resolvers.end()) throw std::logic_error("an import style has no resolver");
  return row->resolver();
}

}  // namespace silica::codegraph
