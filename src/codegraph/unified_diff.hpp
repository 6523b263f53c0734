#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace silica::codegraph {

struct Hunk {
  uint32_t line = 0;               ///< Its new side begins on this line.
  std::vector<std::string> lines;  ///< Each begins with a space, `+` or `-`.
};

struct FileDiff {
  std::string path;  ///< This is the new name, without git's `b/`, or the old one if the file was deleted.
  bool is_deleted = false;
  std::vector<Hunk> hunks;
};

/// Returns the files that have hunks. Text around them, such as a commit's message, is passed over.
std::vector<FileDiff> parse_diff(std::string_view text);

}  // namespace silica::codegraph
