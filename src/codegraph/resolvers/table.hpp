#pragma once

#include "codegraph/import_resolver.hpp"

namespace silica::codegraph {

const ImportResolver& elixir_resolver();
const ImportResolver& file_resolver();
const ImportResolver& go_resolver();
const ImportResolver& haskell_resolver();
const ImportResolver& header_resolver();
const ImportResolver& lua_resolver();
const ImportResolver& namespaces_resolver();
const ImportResolver& node_resolver();
const ImportResolver& python_resolver();
const ImportResolver& rust_resolver();
const ImportResolver& swift_resolver();
const ImportResolver& zig_resolver();

}  // namespace silica::codegraph
