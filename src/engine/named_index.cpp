#include "engine/named_index.hpp"

#include "extract/selection.hpp"
#include "util/path.hpp"

namespace silica::engine {

bool is_left_out(const workspace::Workspace& workspace, const indexer::IndexReader& reader, const std::string& place) {
  if (place.empty() || !workspace.named.empty()) return false;
  bool is_skipped = false;
  for (const auto& folder : reader.folders) {
    if (!is_within(folder->path, place) && !is_within(place, folder->path)) continue;
    for (const workspace::WalkEntry& entry : folder->entries) {
      if (entry.path == place && !entry.is_folder)
        return extract::select_file(workspace, *folder, entry).status == FileStatus::excluded;
      if (is_within(entry.path, place) && entry.reason.empty()) return false;
      is_skipped |= is_within(entry.path, place) || is_within(place, entry.path);
    }
  }
  return is_skipped;
}

}  // namespace silica::engine
