#pragma once

#include "codegraph/references/written_types.hpp"

namespace silica::codegraph {

enum class Satisfaction : uint8_t { no, perhaps, yes };

/// Whether a Go type has the methods of a Go interface. One that embeds an external type may have more than we see.
Satisfaction has_method_set(SymbolGraph& graph, LexedFiles& files, Symbol type, Symbol interface);

/// A subtype, an `impl` block or an overriding method.
struct Implementation {
  Symbol symbol;
  bool is_proven = true;
  bool is_direct = false;  ///< Its own header names the type.
};

/// Returns the named subtypes at any depth.
std::vector<Implementation> find_subtypes(SymbolGraph& graph, LexedFiles& files, Symbol type);

/// Returns the methods of that name in the subtypes of the method's owner, anonymous ones included.
std::vector<Implementation> find_overrides(SymbolGraph& graph, LexedFiles& files, Symbol method);

/// Returns the methods of the owner's bases that the method overrides.
std::vector<Symbol> find_overridden(SymbolGraph& graph, Symbol method);

}  // namespace silica::codegraph
