#pragma once

#include <string_view>
#include <vector>

#include "util/lines.hpp"

// Text holds things that are not words. They are neither indexed nor searched for.
namespace silica::analysis {

struct EncodedRun {
  uint32_t end = 0;  ///< Where the judged characters end.
  bool is_data = false;
};

/// Judges the run of Base64 characters that goes through `at`. A long name or a path has those characters too.
EncodedRun judge_run(std::string_view text, size_t at);

/// Returns the stretches of Base64 in `range` that are too long to be worth showing, even if wrapped over lines.
std::vector<Range> find_encoded_blocks(std::string_view text, Range range);

/// If the word at `at` begins inside a terminal's colour or cursor code, returns where that code ends; else `at`.
size_t skip_terminal_code(std::string_view text, size_t at);

}  // namespace silica::analysis
