#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace silica {

/// A line of a file, or the part of it that is shown.
struct SourceLine {
  uint32_t line = 0;
  std::string text;
  std::vector<std::array<uint32_t, 2>> marks;  ///< The matches, as byte ranges in `text`.
};

}  // namespace silica
