#pragma once

#include "codegraph/references/symbol_graph.hpp"

namespace silica::codegraph {

/// Returns the top-level symbols of these files that the most other files call, extend or import, best first.
std::vector<Symbol> most_used_symbols(SymbolGraph& graph, const SourceFiles& files, size_t count);

}  // namespace silica::codegraph
