#pragma once

#include <array>
#include <functional>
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
  /// If this is set, it makes the content from the note's bytes, or from nothing if there is no note. It is called
  /// while other writers are kept out, and again if the note changes all the same.
  std::function<std::string(const std::optional<std::string>&)> edit = {};
  std::stop_token stop = {};  ///< It ends only the wait for the lock.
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
