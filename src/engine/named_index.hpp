#pragma once

#include "indexer/indexer.hpp"
#include "workspace/state_folders.hpp"

namespace silica::engine {

/// Whether the rules or its type leave `place`, a folder or a file, out of the reader's index altogether.
bool is_left_out(const workspace::Workspace& workspace, const indexer::IndexReader& reader, const std::string& place);

/// Calls `work` with an index of only that place. It is stored apart from the root's, so a second call is quick.
auto with_named_index(const indexer::Indexer& root_index, const std::string& place, const auto& work) {
  const extract::Loader& loader = root_index.loader();
  const auto workspace = std::make_shared<const workspace::Workspace>(loader.workspace().for_named(place));
  indexer::Indexer index(workspace, loader.storage(), false, {});
  auto reply = index.with_recovery([&] { return work(index); });
  workspace::record_named_use(*workspace, loader.storage());
  return reply;
}

}  // namespace silica::engine
