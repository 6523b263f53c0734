#pragma once

#include "codegraph/entries.hpp"
#include "codegraph/references/references.hpp"

namespace silica::codegraph {

/// Returns the calls and mentions among a symbol's uses.
std::vector<Use> callers_among(const Uses& uses);

/// Makes an entry `path:line in caller` of each.
std::vector<PackEntry> caller_labels(const std::vector<Use>& callers);
/// Makes an entry of each that shows its line, grouped by file. At most `most` are read from disk.
std::vector<PackEntry> caller_lines(References& references, const std::vector<Use>& callers, size_t most);

}  // namespace silica::codegraph
