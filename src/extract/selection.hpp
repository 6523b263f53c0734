#pragma once

#include <string>

#include "silica/status.hpp"
#include "workspace/walk.hpp"

namespace silica {

/// What becomes of a walked file, as far as can be told without reading it.
struct Selection {
  FileStatus status = FileStatus::indexed;  ///< `indexed` if the index is to take it.
  std::string reason;
  std::string sidecar;  ///< The note that stands for it, if one does.
};

/// `entry` is one of `folder`'s.
Selection select_file(const Workspace& workspace, const Folder& folder, const Entry& entry);

}  // namespace silica
