#pragma once

#include "indexer/indexer.hpp"
#include "silica/notes.hpp"

namespace silica::notes {

/// What is probably a mistake in a note that has just been written: faults of structure, a place that is
/// not searched, then dead links.
std::vector<LintEntry> lint_note(indexer::Indexer& index, const std::string& path, std::string text);

}  // namespace silica::notes
