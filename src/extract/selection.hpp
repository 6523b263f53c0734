#pragma once

#include <string>

#include "silica/status.hpp"
#include "workspace/walk.hpp"

namespace silica::extract {

/// The decision about a walked file, made without reading its content.
struct Selection {
  FileStatus status = FileStatus::indexed;  ///< `indexed` means that the file should be indexed.
  std::string reason;
  /// The searchable notes that are named like the file's sidecar. For a document, indexing decides if one replaces it.
  std::vector<std::string> sidecar_candidates;
};

/// Decides whether to index `entry`, which must be in `folder`.
Selection select_file(const workspace::Workspace& workspace, const workspace::Folder& folder,
                      const workspace::WalkEntry& entry);

/// Whether an excluded file holds text, judging by its name. silica-core's own configuration files do not count.
bool is_unsearched_text(const workspace::WalkEntry& entry);

/// Whether `find` reads a file that is not indexed: no rule hides it, and only its type or its size keeps it out.
bool is_left_to_find(const workspace::Workspace& workspace, const workspace::WalkEntry& entry);

}  // namespace silica::extract
