#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace silica::search {

struct TraceFrame {
  std::string path;  ///< It is as the trace has it, with `/` between its names.
  uint32_t line = 0;
  std::string function;  ///< This is the function's own name, or empty if the trace gives none.
  std::string package;   ///< The JVM gives this in place of folders.
  std::string source;    ///< Python quotes the line.
  uint32_t row = 0;      ///< This line of the trace, from 1, has the frame's place.
};

/// Returns whether a frame lies in the library that comes with Node, Go, Rust, Python or the JVM.
bool is_in_runtime(const TraceFrame& frame);

/// Returns the frames of a stack trace or the places of a compiler's errors, innermost first.
std::vector<TraceFrame> parse_trace(std::string_view text);

}  // namespace silica::search
