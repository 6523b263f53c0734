#pragma once

#include <string>

#include "base/storage.hpp"
#include "workspace/workspace.hpp"

namespace silica {

struct NoteWrite {
  std::string path;  ///< As `confine_note` gives it.
  std::string content;
  std::string expect_version;
  bool create_only = false;
};

struct NoteWritten {
  bool created = false;
  bool through_obsidian = false;
};

/// Where a note of this name goes, from the root. Throws if that is outside it, or in a dot folder.
std::string confine_note(const std::string& root, std::string_view name);

/// Checks the guards and writes, as one step among all processes. If it throws, the old note stands.
NoteWritten write_note(const Workspace& workspace, Storage& storage, const NoteWrite& write);

}  // namespace silica
