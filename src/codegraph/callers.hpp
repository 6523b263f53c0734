#pragma once

#include "codegraph/entries.hpp"
#include "codegraph/name_resolver.hpp"

namespace silica::codegraph {

constexpr std::string_view k_name_match_mark = " (name match)";

/// The first call in each symbol that calls `symbol`: those that an import or the scope proves, by path, and then those
/// where only the name matches, marked so.
std::vector<PackEntry> find_callers(NameResolver& resolver, const SourceFile& target, const Section& symbol);

}  // namespace silica::codegraph
