#pragma once

#include "codegraph/entries.hpp"
#include "codegraph/name_resolver.hpp"

namespace silica::codegraph {

/// Lists the first call to `symbol` in each calling symbol. Proven calls come first, by path, and name matches follow.
std::vector<PackEntry> find_callers(NameResolver& resolver, const SourceFile& target, const Section& symbol);

}  // namespace silica::codegraph
