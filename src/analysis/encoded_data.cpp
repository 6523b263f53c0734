#include "analysis/encoded_data.hpp"

#include <array>

#include "util/strings.hpp"

namespace silica::analysis {

namespace {

/// Wrapped Base64 has 60, 64 or 76 characters to a line.
constexpr size_t k_min_run = 60;
/// A run is judged by this many characters on each side, so that judging a huge one costs no more.
constexpr size_t k_judged_context = 200;
/// Between two wrapped lines there may be a line end, quotation marks and an indent.
constexpr size_t k_max_wrap = 16;

bool is_base64_sign(char c) {
  return is_word_char(c) || c == '+' || c == '/' || c == '-';
}

/// In Base64 two characters of five are capitals, and as many pairs change from small to capital or between letter and
/// digit. Names and paths have far fewer of both, and more separators.
bool looks_encoded(std::string_view run) {
  size_t capitals = 0;
  size_t separators = 0;
  size_t changes = 0;
  for (size_t i = 1; i < run.size(); ++i) {
    capitals += is_upper(run[i]) ? 1 : 0;
    separators += is_letter(run[i]) || is_digit(run[i]) ? 0 : 1;
    changes += (is_lower(run[i - 1]) && is_upper(run[i])) || is_digit(run[i - 1]) != is_digit(run[i]) ? 1 : 0;
  }
  // Long stretches of zero bytes, as a picture has them, are all capitals.
  const bool changes_enough =
      changes * 4 >= run.size() || (run.size() >= k_judged_context && capitals * 2 >= run.size());
  return capitals * 5 >= run.size() && separators * 8 <= run.size() && changes_enough &&
         std::ranges::any_of(run, is_lower);
}

size_t start_of_run(std::string_view text, size_t at, size_t limit) {
  while (at > limit && is_base64_sign(text[at - 1])) --at;
  return at;
}

size_t end_of_signs(std::string_view text, size_t at, size_t limit) {
  while (at < std::min(limit, text.size()) && is_base64_sign(text[at])) ++at;
  return at;
}

/// Wrapped Base64 has a line of the same length just before or after each line.
bool has_like_neighbour(std::string_view text, Range run) {
  size_t after = run.end;
  while (after < text.size() && after - run.end < k_max_wrap && !is_base64_sign(text[after])) ++after;
  size_t before = run.begin;
  while (before > 0 && run.begin - before < k_max_wrap && !is_base64_sign(text[before - 1])) --before;
  const size_t reach = run.size() + 1;
  return end_of_signs(text, after, after + reach) - after == run.size() ||
         before - start_of_run(text, before, before - std::min(before, reach)) == run.size();
}

}  // namespace

EncodedRun judge_run(std::string_view text, size_t at) {
  const size_t begin = start_of_run(text, at, at - std::min(at, k_judged_context));
  const size_t end = end_of_signs(text, at, at + k_judged_context);
  const Range run = Range::between(begin, end);
  if (run.size() < k_min_run || !looks_encoded(run.of(text))) return {run.end};
  // A short run on its own may be a link with an id in it, or a name full of acronyms, and people search for those.
  const bool is_padded = text.substr(end).starts_with("==");
  return {run.end, run.size() >= k_judged_context || is_padded || has_like_neighbour(text, run)};
}

std::vector<Range> find_encoded_blocks(std::string_view text, Range range) {
  constexpr size_t k_min_block = 150;
  std::vector<Range> blocks;
  // Each run that is long enough holds one of these points.
  for (size_t at = range.begin; at < range.end; at += k_min_run / 2) {
    if (!is_base64_sign(text[at]) || !judge_run(text, at).is_data) continue;
    const Range run = Range::between(start_of_run(text, at, range.begin), end_of_signs(text, at, range.end));
    if (!blocks.empty() && run.begin - blocks.back().end <= k_max_wrap) {
      blocks.back().end = run.end;
    } else {
      blocks.push_back(run);
    }
    at = run.end;
  }
  std::erase_if(blocks, [](Range block) { return block.size() < k_min_block; });
  return blocks;
}

size_t skip_terminal_code(std::string_view text, size_t at) {
  // A log that was saved as JSON or through a pager spells the escape character out.
  constexpr std::array<std::string_view, 8> k_escapes{"\x1b",  "\\u001b", "\\u001B", "\\x1b",
                                                      "\\x1B", "\\033",   "\\e",     "^["};
  std::string_view before = text.substr(0, at);
  if (before.ends_with('?')) before.remove_suffix(1);
  if (!before.ends_with('[')) return at;
  before.remove_suffix(1);
  if (std::ranges::none_of(k_escapes, [&](std::string_view escape) { return before.ends_with(escape); })) return at;
  const size_t last = text.find_first_not_of("0123456789;:", at);
  return last != std::string_view::npos && is_letter(text[last]) ? last + 1 : at;
}

}  // namespace silica::analysis
