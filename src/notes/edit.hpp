#pragma once

#include <optional>
#include <string>

#include "silica/notes.hpp"

namespace silica::notes {

/// Throws `bad_argument` if the parts of the edit do not go together.
void check_edit(const WriteNoteRequest& request);

/// Returns the note's bytes after the edit. The new text takes the note's encoding and line ends, and all other bytes
/// stay. `bytes` is nothing if there is no such note. Throws Error.
std::string edit_note(const std::string& path, const std::optional<std::string>& bytes,
                      const WriteNoteRequest& request);

}  // namespace silica::notes
