#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "util/lines.hpp"

namespace silica::codegraph {

struct Hunk {
  uint32_t line = 0;               ///< Its new side begins on this line.
  std::vector<std::string> lines;  ///< Each begins with a space, `+` or `-`.
};

struct FileDiff {
  std::string path;  ///< This is the new name, without git's `b/`, or the old one if the file was deleted.
  bool is_deleted = false;
  bool is_renamed = false;  ///< It is set only if nothing but the name changed.
  std::vector<Hunk> hunks;
};

/// Returns the files that have hunks or a new name. Text around them, such as a commit's message, is passed over.
std::vector<FileDiff> parse_diff(std::string_view text);

/// Returns the line nearest to the stated one where the file has the hunk's new side, or 0 if it is not applied.
uint32_t locate_hunk(const Lines& lines, const Hunk& hunk);
/// Returns the text as it was before the hunks, each of which must have its real line.
std::string text_before(const Lines& lines, const std::vector<Hunk>& hunks);

}  // namespace silica::codegraph
