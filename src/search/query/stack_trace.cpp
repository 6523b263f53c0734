#include "search/query/stack_trace.hpp"

#include <re2/re2.h>

#include <array>

#include "util/lines.hpp"
#include "util/strings.hpp"

namespace silica::search {

namespace {

/// Returns a function's own name from a form such as `pkg.(*T).Run.func1(0xc0)`, `T.lambda$run$0` or `ns::f<int>(int)`.
std::string own_name(std::string written) {
  static const std::array<std::pair<RE2, const char*>, 7> k_rewrites{{
      {R"(^(?:async|new|block(?: \(\d+ levels\))? in|rescue in) )", ""},
      {R"(\.<(\w+)>[a-z]__.*)", R"(.\1)"},
      {R"(lambda\$(\w+?)\$\d+)", R"(\1)"},
      {R"(\(\*?(\w+)(?:\[[^]]*\])?\)\.)", R"(\1.)"},
      {R"(^<.* as .*>::|\(anonymous namespace\)::)", ""},
      {R"(\s*[(\[].*|<[^.]*>$|\$(?:default|suspendImpl)$)", ""},
      {R"((?:::h[0-9a-f]{16}|::\{\{?closure[^}]*\}\}?|\.func\d+(?:\.\d+)*)+$)", ""},
  }};
  for (const auto& [pattern, replacement] : k_rewrites) RE2::GlobalReplace(&written, pattern, replacement);
  written.erase(0, written.find_last_of(".:#> ") + 1);
  return written;
}

std::string plain_path(std::string path) {
  static const RE2 k_scheme(R"(^(?:file://|webpack(?:-internal)?://[^/]*/|https?://[^/]*/)|\?.*$)");
  RE2::GlobalReplace(&path, k_scheme, "");
  return replace_all(replace_all(percent_decode(path), "\\", "/"), "/./", "/");
}

struct ParsedLine {
  TraceFrame frame;
  bool is_outermost_first = false;
};

/// Go and Rust put the function on the line `before` its place.
std::optional<ParsedLine> parse_frame(const std::string& line, const std::string& before) {
  static const RE2 k_python(R"re(File "([^"]+)", line (\d+)(?:, in (\S+))?)re");
  static const RE2 k_pytest(R"(^(\S+\.py):(\d+):(?: in (\S+)| \w*)?$)");
  static const RE2 k_jvm(R"(at (?:\S*/)?((?:[\w$]+\.)*?)[\w$]+\.([^.(]+)\((\w[\w$-]*\.\w+):(\d+)\))");
  static const RE2 k_dotnet(R"(at (.+?) in (.+):line (\d+))");
  static const RE2 k_ruby(R"re((\S+):(\d+):in [`']([^']*)')re");
  static const RE2 k_node(R"(at (.+?) \((.+?\.\w+)(?:\?\S*?)?:(\d+)(?::\d+)?\))");
  static const RE2 k_native(R"(#\d+\s+(?:0x\w+ in )?(.+?) (?:at )?(\S+\.\w+):(\d+))");
  static const RE2 k_place(
      R"(((?:[A-Za-z]:[\\/]|\w+://[^/\s]*)?[^\s"'():<>\[\],=]*\.[A-Za-z]\w*)(?::\[?|\(| on line |: line )(\d+))");
  static const RE2 k_named_above(R"(^\s*\d+:\s+(?:0x\w+ - )?(.+)$|^(?:created by )?(\S+\.\S+\(.*\))$)");
  ParsedLine parsed;
  TraceFrame& frame = parsed.frame;
  parsed.is_outermost_first = RE2::PartialMatch(line, k_python, &frame.path, &frame.line, &frame.function) ||
                              RE2::PartialMatch(line, k_pytest, &frame.path, &frame.line, &frame.function);
  const bool is_named = parsed.is_outermost_first ||
                        RE2::PartialMatch(line, k_jvm, &frame.package, &frame.function, &frame.path, &frame.line) ||
                        RE2::PartialMatch(line, k_dotnet, &frame.function, &frame.path, &frame.line) ||
                        RE2::PartialMatch(line, k_ruby, &frame.path, &frame.line, &frame.function) ||
                        RE2::PartialMatch(line, k_node, &frame.function, &frame.path, &frame.line) ||
                        RE2::PartialMatch(line, k_native, &frame.function, &frame.path, &frame.line);
  if (!is_named) {
    if (!RE2::PartialMatch(line, k_place, &frame.path, &frame.line)) return std::nullopt;
    if (std::string in_go; is_space(line[0]) && RE2::PartialMatch(before, k_named_above, &frame.function, &in_go))
      frame.function += in_go;
  }
  frame.path = plain_path(replace_all(frame.package, ".", "/") + frame.path);
  if (frame.package.ends_with('.')) frame.package.pop_back();
  frame.function = own_name(std::move(frame.function));
  return parsed;
}

}  // namespace

bool is_in_runtime(const TraceFrame& frame) {
  static const RE2 k_runtime(R"(^(?:node:|java/|jdk/)|/rustc/|/go[\d.-]*/src/|/[Ll]ib/python[\d.]+/)");
  return RE2::PartialMatch(frame.path, k_runtime) && !contains(frame.path, "-packages/") &&
         !contains(frame.path, ".com/");
}

std::vector<TraceFrame> parse_trace(std::string_view text) {
  constexpr size_t k_longest_line = 2000;
  static const RE2 k_colour("\x1b\\[[0-9;]*m");
  std::vector<TraceFrame> frames;
  size_t reversed = 0;
  bool wants_source = false;
  uint32_t row = 0;
  for (std::string before; !text.empty();) {
    ++row;
    std::string line(trim_right(take_line(text).substr(0, k_longest_line)));
    RE2::GlobalReplace(&line, k_colour, "");
    auto parsed = std::ranges::any_of(line, is_digit) ? parse_frame(line, before) : std::nullopt;
    if (parsed) parsed->frame.row = row;
    if (wants_source && !parsed) frames.back().source = trim(line);
    wants_source = parsed && parsed->is_outermost_first;
    reversed += wants_source ? 1 : 0;
    if (parsed && parsed->frame.line > 0) frames.push_back(std::move(parsed->frame));
    wants_source &= !frames.empty();
    before = std::move(line);
  }
  if (2 * reversed > frames.size()) std::ranges::reverse(frames);
  return frames;
}

}  // namespace silica::search
