#include "codegraph/unified_diff.hpp"

#include <re2/re2.h>

#include "util/lines.hpp"
#include "util/strings.hpp"

namespace silica::codegraph {

namespace {

/// git quotes a name with unusual characters, and writes their bytes in octal.
std::string unescaped_name(std::string_view quoted) {
  std::string name;
  for (size_t at = 1; at < quoted.size() && quoted[at] != '"'; ++at) {
    const auto byte = quoted[at] == '\\' ? parse_number<uint8_t>(quoted.substr(at + 1, 3), 8) : std::nullopt;
    at += byte ? 3 : quoted[at] == '\\' && at + 1 < quoted.size() ? 1 : 0;
    name += byte ? static_cast<char>(*byte) : quoted[at];
  }
  return name;
}

std::string header_path(std::string_view line) {
  line.remove_prefix(4);
  return line.starts_with('"') ? unescaped_name(line) : std::string(trim_right(line.substr(0, line.find('\t'))));
}

FileDiff file_named(const std::string& old_path, const std::string& new_path) {
  FileDiff file{new_path, new_path == "/dev/null"};
  if (file.is_deleted) file.path = old_path;
  // Both sides have the same first folder only if it is a real one.
  if (file.path.size() > 2 && file.path[1] == '/' && old_path.substr(0, 2) != new_path.substr(0, 2))
    file.path.erase(0, 2);
  return file;
}

}  // namespace

std::vector<FileDiff> parse_diff(std::string_view text) {
  static const RE2 k_hunk(R"(^@@ -\d+(?:,(\d+))? \+(\d+)(?:,(\d+))? @@)");
  static const RE2 k_colour("\x1b\\[[0-9;]*m");
  std::vector<FileDiff> files;
  int64_t old_left = 0;
  int64_t new_left = 0;
  for (std::string before; !text.empty();) {
    std::string line(take_line(text));
    RE2::GlobalReplace(&line, k_colour, "");
    if (line.ends_with('\r')) line.pop_back();
    std::string old_count;
    std::string new_count;
    // Mail programs and editors strip the space from an empty line of context.
    const char sign = line.empty() ? ' ' : line[0];
    if (uint32_t first = 0; !files.empty() && RE2::PartialMatch(line, k_hunk, &old_count, &first, &new_count)) {
      old_left = parse_number<int64_t>(old_count).value_or(1);
      new_left = parse_number<int64_t>(new_count).value_or(1);
      files.back().hunks.push_back({new_left == 0 ? first + 1 : first});
    } else if ((sign == ' ' && old_left > 0 && new_left > 0) || (sign == '-' && old_left > 0) ||
               (sign == '+' && new_left > 0)) {
      old_left -= sign == '+' ? 0 : 1;
      new_left -= sign == '-' ? 0 : 1;
      files.back().hunks.back().lines.push_back(line.empty() ? " " : line);
    } else if (sign != '\\') {
      old_left = new_left = 0;
      if (line.starts_with("+++ ") && before.starts_with("--- "))
        files.push_back(file_named(header_path(before), header_path(line)));
    }
    before = std::move(line);
  }
  std::erase_if(files, [](const FileDiff& file) { return file.hunks.empty(); });
  return files;
}

}  // namespace silica::codegraph
