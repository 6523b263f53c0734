#pragma once

#include "engine/scope.hpp"
#include "search/find/pattern.hpp"
#include "silica/find.hpp"

namespace silica::engine {

/// Serves `find --symbol`.
FindReply find_symbol_uses(indexer::Indexer& index, const Scope& asked, const FindRequest& request);

/// Serves `find --role` for a plain pattern: the names that it matches in source, with their roles by syntax alone.
FindReply find_by_role(indexer::Indexer& index, const Scope& asked, const search::Pattern& pattern,
                       const FindRequest& request);

}  // namespace silica::engine
