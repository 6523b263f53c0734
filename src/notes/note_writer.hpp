#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "util/storage.hpp"
#include "workspace/workspace.hpp"

namespace silica::notes {

struct NoteWrite {
  std::string path;  ///< As `confine_note` gives it.
  std::string content;
  std::string expect_version;
  bool create_only = false;
};

struct NoteWritten {
  bool created = false;
  bool through_obsidian = false;
  std::optional<std::string> previous_path;      ///< The copy of the old note, unless the write only added lines.
  std::vector<std::array<uint32_t, 2>> removed;  ///< As `removed_lines` gives them.
};

/// Where a note of this name goes, from the root. Throws if that is outside it, or in a dot folder.
std::string confine_note(const std::string& root, std::string_view name);

/// Checks the guards and writes, as one step among all processes. If it throws, the old note stands.
/// A write that removes anything stores a copy of the old note first.
NoteWritten write_note(const workspace::Workspace& workspace, Storage& storage, const NoteWrite& write);

}  // namespace silica::notes
