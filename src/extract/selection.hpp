#pragma once

#include <string>

#include "silica/status.hpp"
#include "workspace/walk.hpp"

namespace silica::extract {

/// What becomes of a walked file, as far as can be told without reading it.
struct Selection {
  FileStatus status = FileStatus::indexed;  ///< `indexed` if the index is to take it.
  std::string reason;
  /// The searched notes that are named like its sidecar. Of a document, indexing decides whether one stands for it.
  std::vector<std::string> sidecar_candidates;
};

/// `entry` is one of `folder`'s.
Selection select_file(const workspace::Workspace& workspace, const workspace::Folder& folder,
                      const workspace::WalkEntry& entry);

/// Whether a file that is left out holds text, as far as its name tells. Our own settings do not count.
bool is_unsearched_text(const workspace::WalkEntry& entry);

}  // namespace silica::extract
