#include "codegraph/unified_diff.hpp"

#include <re2/re2.h>

#include "util/strings.hpp"
#include "util/utf8.hpp"
#include "workspace/redaction.hpp"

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

/// Whether the file has one side of the hunk at that line. The lines of the other side begin with `other_sign`.
bool lies_at(const Lines& lines, int64_t line, const Hunk& hunk, char other_sign) {
  for (const std::string& written : hunk.lines) {
    if (written[0] == other_sign) continue;
    if (line < 1 || line > lines.count()) return false;
    const std::string_view own = lines[static_cast<uint32_t>(line++)];
    std::string_view theirs = std::string_view(written).substr(1);
    if (theirs.starts_with(k_byte_order_mark)) theirs.remove_prefix(k_byte_order_mark.size());
    if (trim_right(own) != trim_right(theirs) && is_valid_utf8(theirs) && !contains(own, workspace::k_redaction))
      return false;
  }
  return true;
}

/// A hunk that removes the last lines of a file has a new side that the old file holds too.
bool ends_by_removing(const Hunk& hunk) {
  return !hunk.lines.empty() && hunk.lines.front()[0] == ' ' && hunk.lines.back()[0] == '-';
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
      if (line.starts_with("+++ ") && before.starts_with("--- ")) {
        FileDiff file = file_named(header_path(before), header_path(line));
        if (!files.empty() && files.back().is_renamed && files.back().path == file.path) files.pop_back();
        files.push_back(std::move(file));
      } else if (line.starts_with("rename to ") && before.starts_with("rename from ")) {
        files.push_back({.path = header_path(std::string_view(line).substr(6)), .is_renamed = true});
      }
    }
    before = std::move(line);
  }
  std::erase_if(files, [](const FileDiff& file) { return file.hunks.empty() && !file.is_renamed; });
  return files;
}

uint32_t locate_hunk(const Lines& lines, const Hunk& hunk) {
  const int64_t stated = std::clamp<uint32_t>(hunk.line, 1, lines.count() + 1);
  for (int64_t shift = 0; shift <= lines.count(); ++shift) {
    for (const int64_t line : {stated + shift, stated - shift}) {
      if (lies_at(lines, line, hunk, '-'))
        return ends_by_removing(hunk) && lies_at(lines, line, hunk, '+') ? 0 : static_cast<uint32_t>(line);
    }
  }
  return 0;
}

std::string text_before(const Lines& lines, const std::vector<Hunk>& hunks) {
  std::string text;
  uint32_t next = 1;
  const auto copy_up_to = [&](uint32_t end) {
    for (; next < end && next <= lines.count(); ++next) text.append(lines[next]) += '\n';
  };
  for (const Hunk& hunk : hunks) {
    copy_up_to(hunk.line);
    for (const std::string& written : hunk.lines) {
      if (written[0] != '+') text.append(written, 1) += '\n';
      if (written[0] != '-') ++next;
    }
  }
  copy_up_to(UINT32_MAX);
  return repair_utf8(text);
}

}  // namespace silica::codegraph
