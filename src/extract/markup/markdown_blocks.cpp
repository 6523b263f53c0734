#include "extract/markup/markdown_blocks.hpp"

#include <array>

#include "extract/markup/markdown.hpp"
#include "util/strings.hpp"

namespace silica::extract {
namespace {

struct Delimiters {
  std::string_view open;
  std::string_view close;
};

constexpr auto k_delimiters = std::to_array<Delimiters>({{"$$", "$$"},
                                                         {"%%", "%%"},
                                                         {"<!--", "-->"},
                                                         {"<pre", "</pre>"},
                                                         {"<script", "</script>"},
                                                         {"<style", "</style>"}});

std::string_view fence_of(std::string_view line) {
  if (!line.starts_with("```") && !line.starts_with("~~~")) return {};
  const std::string_view fence = line.substr(0, line.find_first_not_of(line.front()));
  return contains(line.substr(fence.size()), '`') ? "" : fence;
}

}  // namespace

MarkdownBlocks find_markdown_blocks(const Lines& lines, uint32_t first_line) {
  MarkdownBlocks blocks;
  uint32_t table_row = 0;  // This is the last line with a bar, while a table is open.
  std::array<bool, k_delimiters.size()> is_never_closed{};
  std::string_view fence;
  for (uint32_t number = first_line; number <= lines.count(); ++number) {
    const std::string_view line = trim(lines[number]);
    if (!fence.empty()) {
      if (line.starts_with(fence) && line == fence_of(line)) fence = {};
      continue;
    }
    fence = fence_of(line);
    if (line.empty() || !fence.empty() || atx_level(line) > 0) {
      if (table_row != 0 && !line.empty()) blocks.last_table_rows.push_back(table_row);
      table_row = 0;
    } else if (contains(line, '|') && (table_row != 0 || line.find_first_not_of("|-: \t") == std::string_view::npos)) {
      table_row = number;
    }
    for (size_t kind = 0; kind < k_delimiters.size(); ++kind) {
      const auto [open, close] = k_delimiters[kind];
      if (!line.starts_with(open) || contains(line.substr(open.size()), close) || is_never_closed[kind]) continue;
      uint32_t last = number + 1;
      while (last <= lines.count() && !contains(lines[last], close)) ++last;
      is_never_closed[kind] = last > lines.count();
      if (!is_never_closed[kind]) blocks.verbatim.push_back({std::exchange(number, last), last, open == "$$"});
    }
  }
  return blocks;
}

}  // namespace silica::extract
