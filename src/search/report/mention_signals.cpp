#include <cmath>

#include "search/report/signals.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::search {
namespace {

void score_named_symbol(const Report& report, const Pool& pool, std::string_view path, PoolChunk& chunk) {
  const auto find = [&](std::string_view name) {
    const auto found = report.names.find(name);
    return found == report.names.end() ? nullptr : &found->second;
  };
  const auto rarity = [&](const WrittenName& name) {
    return 1 / std::sqrt(static_cast<float>(std::max(pool.namesakes[name.term], 1U)));
  };
  const std::string_view owner = owner_of(*chunk.symbol);
  if (const WrittenName* name = find(owner)) chunk.signals.owner_named = rarity(*name) * name->best();
  const WrittenName* name = find(chunk.symbol->name());
  if (name == nullptr || is_type(chunk.symbol->kind)) return;
  const ByPart<float>& certainty = name->certainty;
  // A reproducer mostly calls things that work.
  chunk.signals.definition =
      rarity(*name) * std::max({certainty[k_title_part], certainty[k_prose_part] * 0.7F, certainty[k_code_part] / 2});
  chunk.signals.in_output = rarity(*name) * std::max(certainty[k_trace_part], certainty[k_error_part]);
  chunk.signals.qualified = name->qualifiers.contains(owner.empty() ? file_stem(path) : owner) ? 1 : 0;
  // `Result::unwrap` is probably not the `unwrap` of another type.
  const auto is_type_name = [](std::string_view qualifier) { return is_upper(qualifier.front()); };
  if (chunk.signals.qualified == 0 && !name->qualifiers.empty() && std::ranges::all_of(name->qualifiers, is_type_name))
    chunk.signals.definition /= 2;
}

uint32_t lines_between(const index::Chunk& chunk, uint32_t line) {
  return line < chunk.line ? chunk.line - line : line - std::min(line, chunk.end_line);
}

/// A compiled `cart.js` has the functions of `cart.ts`, but not its lines.
bool has_same_lines(const PoolFile& file, const TraceFrame& frame) {
  return extension_of(file.path) == extension_of(frame.path);
}

/// The reporter's version may differ from ours, so a function's name counts for more than the line.
PoolChunk* chunk_of_frame(PoolFile& file, const TraceFrame& frame) {
  const auto distance = [&](const PoolChunk& chunk) {
    return std::pair(chunk.symbol == nullptr || chunk.symbol->name() != frame.function,
                     lines_between(chunk.chunk, frame.line));
  };
  const auto nearest = std::ranges::min_element(file.chunks, {}, distance);
  if (nearest == file.chunks.end()) return nullptr;
  const auto [has_other_name, lines] = distance(*nearest);
  return has_other_name && (lines > 0 || !has_same_lines(file, frame)) ? nullptr : &*nearest;
}

struct OwnFrame {
  PoolChunk* chunk;
  bool has_our_lines;
};

/// Their addresses keep the frames in order, innermost first.
using OwnFrames = std::map<const TraceFrame*, std::vector<OwnFrame>>;

/// A frame in a bundle names none of our files, but its function may be ours.
void add_bundled_frames(const Report& report, Pool& pool, OwnFrames& own) {
  for (const TraceFrame& frame : report.frames) {
    const auto name = report.names.find(frame.function);
    if (own.contains(&frame) || !has_word("js cjs mjs", extension_of(frame.path)) || name == report.names.end() ||
        pool.namesakes[name->second.term] != 1 || std::ranges::none_of(frame.function, is_upper))
      continue;
    for (PoolFile& file : pool.files) {
      for (PoolChunk& chunk : file.chunks) {
        if (chunk.use == Use::source && chunk.symbol != nullptr && chunk.symbol->name() == frame.function &&
            !own.contains(&frame))
          own[&frame].push_back({&chunk, false});
      }
    }
  }
}

void score_frames(const Report& report, Pool& pool) {
  OwnFrames own;
  for (PoolFile& file : pool.files) {
    for (const TraceFrame* frame : file.named.frames) {
      if (PoolChunk* chunk = chunk_of_frame(file, *frame)) own[frame].push_back({chunk, has_same_lines(file, *frame)});
    }
  }
  add_bundled_frames(report, pool, own);
  // Where nobody has described the fault, the frames are all that there is to go by.
  constexpr float k_description_words = 25;
  const auto described = static_cast<float>(report.words[k_title_part] + report.words[k_prose_part]);
  const float strength = 1 + 6 * std::max(0.0F, 1 - described / k_description_words);
  float depth = 0;
  for (const auto& [frame, entries] : own) {
    for (const auto& [chunk, has_our_lines] : entries) {
      if (chunk->signals.frame > 0) continue;
      chunk->signals.frame = strength / (1 + depth / 3);
      chunk->frame = has_our_lines ? frame : nullptr;
    }
    depth += entries.front().chunk->use == Use::source ? 1.0F : 0;
  }
}

void score_named_file(const NamedFile& named, PoolChunk& chunk) {
  chunk.signals.file_named = named.certainty;
  for (const uint32_t line : named.lines) {
    if (lines_between(chunk.chunk, line) > 0) continue;
    chunk.signals.line_named = 1;
    chunk.named_line = line;
  }
}

/// Fixes go to functions, and more often to those that do more.
void score_kind(PoolChunk& chunk) {
  const Section* symbol = chunk.symbol;
  if (symbol == nullptr || !is_type(symbol->kind))
    chunk.signals.calls = std::min(std::log1p(static_cast<float>(chunk.calls.size())) / 3, 1.0F);
  if (symbol == nullptr) return;
  // `const handler = wrap(() => {…})` is a function in all but its kind.
  const bool holds_code = symbol->kind >= SectionKind::constant && symbol->kind <= SectionKind::macro &&
                          symbol->end_line - symbol->line > 3 && chunk.calls.size() > 2;
  if (!is_callable(symbol->kind) && !holds_code) return;
  chunk.signals.function = 1;
  const bool is_constructor = symbol->name() == owner_of(*symbol) ||
                              has_word("__init__ __construct constructor init initialize new", symbol->name());
  chunk.signals.non_constructor = is_constructor ? 0 : 1;
}

}  // namespace

void score_mentions(const Report& report, Pool& pool) {
  for (PoolFile& file : pool.files) {
    for (PoolChunk& chunk : file.chunks) {
      if (chunk.symbol != nullptr) score_named_symbol(report, pool, file.path, chunk);
      score_named_file(file.named, chunk);
      score_kind(chunk);
    }
  }
  score_frames(report, pool);
}

}  // namespace silica::search
