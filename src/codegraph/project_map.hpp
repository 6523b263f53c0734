#pragma once

#include "codegraph/codebase.hpp"

namespace silica::codegraph {

/// Returns a newcomer's first look at a folder, in at most `budget` characters: its languages, manifests and entry
/// points, where its tests and documents are, and its main folders with their most used symbols.
std::string project_map(Codebase& code, const index::Snapshot& snapshot, std::string_view folder, size_t budget);

}  // namespace silica::codegraph
