#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "util/storage.hpp"
#include "workspace/workspace.hpp"

namespace silica::notes {

struct NoteWrite {
  std::string path;  ///< The path as `confine_note` returns it.
  std::string content;
  std::string expect_version;
  bool create_only = false;
};

struct NoteWritten {
  bool created = false;
  bool through_obsidian = false;
  std::optional<std::string> previous_path;      ///< The backup of the old note. None if the write only added lines.
  std::vector<std::array<uint32_t, 2>> removed;  ///< The result of `removed_lines`.
};

/// Returns the root-relative path for a note of this name. Throws if it is outside the root or in a dot folder.
std::string confine_note(const std::string& root, std::string_view name);

/// Checks the preconditions and writes the note, atomically with respect to other silica-core processes. The old note
/// is backed up first if the write removes anything, and is left intact if this throws.
NoteWritten write_note(const workspace::Workspace& workspace, Storage& storage, const NoteWrite& write);

}  // namespace silica::notes
