#pragma once

#include "document/outline.hpp"
#include "indexer/indexer.hpp"
#include "silica/notes.hpp"

namespace silica::notes {

/// Returns likely mistakes in a note that has just been written, in this order: unbalanced markup, a location that is
/// not searched, and the dead links on the lines that changed.
std::vector<LintEntry> lint_note(indexer::Indexer& index, const std::string& path, std::string text, LineSpan changed);

}  // namespace silica::notes
