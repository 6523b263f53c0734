#include "engine/trace_pack.hpp"

#include <set>

#include "search/query/stack_trace.hpp"
#include "util/memoize.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::engine {

namespace {

using search::TraceFrame;

struct OwnFrame {
  const codegraph::SourceFile* file = nullptr;
  const Section* symbol = nullptr;
  uint32_t line = 0;
  uint32_t traced_line = 0;  ///< It differs from `line` if the file has changed since the trace was made.
  bool is_named = false;     ///< The file has the function that the frame names.
};

size_t shared_names(std::string_view a, std::string_view b) {
  const std::vector<std::string_view> first = split(a, '/');
  const std::vector<std::string_view> second = split(b, '/');
  const auto is_same = [](std::string_view one, std::string_view other) {
    return ascii_lower(one) == ascii_lower(other);
  };
  return std::mismatch(first.rbegin(), first.rend(), second.rbegin(), second.rend(), is_same).first - first.rbegin();
}

/// Many projects have a `utils.py`, so a file's name alone does not make a frame ours.
bool is_same_file(const TraceFrame& frame, const OwnFrame& own) {
  if (!frame.package.empty() && !own.file->package().empty()) return frame.package == own.file->package();
  const std::vector<std::string_view> names = split(frame.path, '/');
  const auto is_library_folder = [](std::string_view name) {
    return has_word("site-packages dist-packages node_modules rustc gems .cargo", name) ||
           name.starts_with("python3") || contains(name, '@');
  };
  const size_t shared = shared_names(frame.path, own.file->path());
  const auto library = std::ranges::find_if(names.rbegin(), names.rend(), is_library_folder);
  // An installed copy of the project has all its names after the library folder in common with ours.
  if (library != names.rend() && static_cast<size_t>(library - names.rbegin()) >= shared)
    return shared == static_cast<size_t>(library - names.rbegin()) || (shared >= 2 && own.is_named);
  return own.is_named || shared >= 2 || shared == names.size() - (names.front() == "." ? 1 : 0) ||
         (!contains(own.file->path(), '/') && frame.function.empty());
}

OwnFrame place_in(const codegraph::SourceFile& file, const Lines& lines, const TraceFrame& frame) {
  OwnFrame own{&file, file.symbol_at(frame.line), frame.line, frame.line};
  for (const Section* around = own.symbol; around != nullptr && !own.is_named;
       around = around->parent == k_no_section ? nullptr : &file.symbols()[around->parent])
    own.is_named = around->name() == frame.function;
  const auto distance = [&](uint32_t line) { return std::max(line, frame.line) - std::min(line, frame.line); };
  const bool has_drifted = !own.is_named;
  for (const Section& symbol : file.symbols()) {
    if (!has_drifted || !is_callable(symbol.kind) || symbol.name() != frame.function ||
        (own.is_named && distance(symbol.line) >= distance(own.symbol->line)))
      continue;
    own = {&file, &symbol, lines.line_at(symbol.signature.begin), frame.line, true};
  }
  // The quoted line says where in the function it went.
  uint32_t quoted = 0;
  for (uint32_t line = own.is_named ? own.symbol->line : 1;
       own.is_named && !frame.source.empty() && line <= std::min(own.symbol->end_line, lines.count()); ++line) {
    if (trim(lines[line]) == frame.source && (quoted == 0 || distance(line) < distance(quoted))) quoted = line;
  }
  if (quoted != 0) own.line = quoted;
  return own;
}

std::string frame_text(const OwnFrame& frame, const std::string& text, bool is_innermost) {
  const uint32_t reach = is_innermost ? 8 : 2;
  const Lines lines(text);
  const uint32_t top = frame.symbol != nullptr ? lines.line_at(frame.symbol->signature.begin) : 1;
  const uint32_t bottom = std::min(frame.symbol != nullptr ? frame.symbol->end_line : UINT32_MAX, lines.count());
  const bool is_whole = frame.symbol != nullptr && bottom - std::min(top, bottom) <= 4 * reach;
  const uint32_t first = std::min(frame.line, is_whole ? top : std::max(top, frame.line - std::min(frame.line, reach)));
  std::string out =
      str_cat(frame.file->path(), ':', frame.line, frame.symbol != nullptr ? ' ' + frame.symbol->title : "",
              frame.line != frame.traced_line ? str_cat(" (the trace says line ", frame.traced_line, ')') : "", '\n');
  const auto add = [&](uint32_t line) { out += str_cat(line, ':', shorten(lines[line], 200), '\n'); };
  if (frame.symbol != nullptr && top < first) add(top);
  for (uint32_t line = first; line <= (is_whole ? bottom : std::min(bottom, frame.line + reach / 2)); ++line) add(line);
  return out;
}

}  // namespace

void pack_trace(codegraph::Codebase& code, TargetFinder& targets, const CodePackRequest& request,
                CodePackReply& reply) {
  constexpr size_t k_most_frames = 60;
  constexpr size_t k_most_paths = 500;
  const std::vector<TraceFrame> frames = search::parse_trace(repair_utf8(request.trace));
  if (frames.empty()) throw bad_argument("this is no stack trace: no line of it names a file and a line number");
  reply.target_mode = "trace";
  reply.frames.emplace();
  std::map<std::string, std::vector<std::string>> similar;
  std::map<const codegraph::SourceFile*, std::string> texts;
  std::set<std::pair<std::string, uint32_t>> seen;
  std::set<std::pair<const codegraph::SourceFile*, uint32_t>> shown;
  size_t outside = 0;
  size_t cut = 0;
  for (const TraceFrame& frame : frames) {
    if (!seen.emplace(frame.path, frame.line).second || similar.size() == k_most_paths) continue;
    std::vector<OwnFrame> fitting;
    for (const std::string& path : memoize(similar, frame.path, [&] { return targets.files_like(frame.path); })) {
      const codegraph::SourceFile* file = code.find(path);
      if (file == nullptr) continue;
      const Lines lines(memoize(texts, file, [&] { return code.text_of(*file).value_or(""); }));
      if (const OwnFrame own = place_in(*file, lines, frame); own.line <= lines.count() && is_same_file(frame, own))
        fitting.push_back(own);
    }
    if (fitting.size() > 1) std::erase_if(fitting, [](const OwnFrame& own) { return !own.is_named; });
    if (fitting.size() != 1) {
      ++outside;
      continue;
    }
    const OwnFrame& own = fitting.front();
    // Rust names the place of a panic once more in the backtrace, under another path.
    if (!shown.emplace(own.file, own.line).second) continue;
    const std::string text = frame_text(own, texts[own.file], reply.frames->empty());
    if (reply.frames->size() < k_most_frames)
      reply.frames->push_back({own.file->path(), own.symbol != nullptr ? own.symbol->title : "", own.line});
    const bool fits = cut == 0 && reply.frames->size() < k_most_frames &&
                      std::cmp_less(character_count(reply.text + text) + 100, request.budget_chars);
    cut += fits ? 0 : 1;
    if (fits) reply.text += (reply.text.empty() ? "" : "\n") + text;
  }
  if (reply.frames->empty()) {
    throw Error(ErrorCode::not_found,
                str_cat("the trace does not fit the files: none of its ", count_of(seen.size(), "frame"),
                        " is in the root, such as ", shorten(frames.front().path, 200), ':', frames.front().line));
  }
  reply.truncated = cut > 0;
  if (cut > 0) reply.text += str_cat("Cut: ", count_of(cut, "outer frame"), ".\n");
  if (outside > 0) reply.text += str_cat("Outside the root: ", count_of(outside, "frame"), ".\n");
}

}  // namespace silica::engine
