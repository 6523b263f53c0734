#pragma once

#include <string_view>
#include <vector>

#include "util/lines.hpp"

namespace silica::extract {

/// Lines of Markdown that hold no heading, whatever they look like: a formula between `$$`, a comment between `%%` or
/// in HTML, or an element such as `<pre>`.
struct VerbatimBlock {
  uint32_t first_line = 0;
  uint32_t last_line = 0;
  bool is_formula = false;
};

/// What md4c would misread in a note.
struct MarkdownBlocks {
  std::vector<VerbatimBlock> verbatim;  ///< These span lines and are closed.
  /// A heading or a fence follows each of these lines directly. md4c ends a table only at a blank line.
  std::vector<uint32_t> last_table_rows;
};

MarkdownBlocks find_markdown_blocks(const Lines& lines, uint32_t first_line);

}  // namespace silica::extract
