#include "code/source.hpp"

#include <tuple>

#include "code/dialect.hpp"
#include "code/query.hpp"
#include "code/recovery.hpp"
#include "code/symbols.hpp"
#include "util/limits.hpp"
#include "util/strings.hpp"

namespace silica::code {
namespace {

/// Returns the closing quote of the literal that opens at `at`, or `at` if it does not close on that line.
size_t closing_quote(std::string_view text, size_t at) {
  // `&'a` and `<'a>` are lifetimes.
  if (text[at] == '\'' && at > 0 && (text[at - 1] == '&' || text[at - 1] == '<')) return at;
  for (size_t end = at + 1; end < text.size() && text[end] != '\n'; end += text[end] == '\\' ? 2 : 1) {
    if (text[end] == text[at]) return end;
  }
  return at;
}

size_t deepest_nesting(std::string_view text) {
  static constexpr auto k_matters = [] {
    std::array<bool, 256> table{};
    for (const char c : std::string_view("\"'`()[]{}")) table[static_cast<uint8_t>(c)] = true;
    return table;
  }();
  size_t depth = 0;
  size_t deepest = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (!k_matters[static_cast<uint8_t>(c)]) continue;
    const bool is_escaped = at > 0 && text[at - 1] == '\\';
    if ((c == '"' || c == '\'' || c == '`') && !is_escaped) at = closing_quote(text, at);
    if (c == '(' || c == '[' || c == '{') deepest = std::max(deepest, ++depth);
    if ((c == ')' || c == ']' || c == '}') && depth > 0) --depth;
  }
  return deepest;
}

/// The limit is many times the usual parse time for this size, so only a stuck parser reaches it.
std::chrono::milliseconds time_limit_for(std::string_view text) {
  return std::chrono::milliseconds(5000 + text.size() / 200);
}

std::vector<Range> merged_prose(const ParsedSymbols& parsed) {
  std::vector<Range> ranges = parsed.comments;
  ranges.insert(ranges.end(), parsed.docstrings.begin(), parsed.docstrings.end());
  return merged(std::move(ranges));
}

/// Sorts edges by line, and drops repeats of an edge between two neighbouring symbol boundaries.
std::vector<Edge> distinct_edges(std::vector<Edge> edges, const std::vector<Section>& symbols) {
  std::vector<uint32_t> borders;
  for (const Section& symbol : symbols) borders.insert(borders.end(), {symbol.line, symbol.end_line + 1});
  std::ranges::sort(borders);
  std::erase_if(edges, [](const Edge& edge) { return edge.target.empty(); });
  const auto by_line = [](const Edge& e) { return std::tie(e.line, e.kind, e.target, e.member, e.alias); };
  std::ranges::sort(edges, {}, by_line);

  std::vector<Edge> kept;
  size_t run_begin = 0;
  auto border = borders.begin();
  for (Edge& edge : edges) {
    for (; border != borders.end() && *border <= edge.line; ++border) run_begin = kept.size();
    // The look-back is bounded so that a huge generated function takes linear time.
    constexpr size_t k_look_back = 256;
    run_begin = std::max(run_begin, kept.size() - std::min(kept.size(), k_look_back));
    const bool repeated = std::any_of(kept.begin() + static_cast<ptrdiff_t>(run_begin), kept.end(), [&](const Edge& e) {
      return e.target == edge.target && e.kind == edge.kind && e.member == edge.member && e.alias == edge.alias;
    });
    if (!repeated) kept.push_back(std::move(edge));
  }
  return kept;
}

/// Turns `name! {` and its `}` into spaces, where the braces hold items with a visibility or a body of their own.
bool unwrap_items(const std::vector<Range>& groups, std::string& text) {
  bool unwrapped = false;
  for (const Range group : groups) {
    const std::string_view inside = group.of(text);
    const bool has_items =
        contains(inside, "fn ") || contains(inside, "struct ") || contains(inside, "mod ") || contains(inside, "use ");
    if (!inside.starts_with('{') || !has_items || contains(inside, '$')) continue;
    text[group.begin] = ' ';
    size_t at = group.begin;
    while (at > 0 && (text[at - 1] == ' ' || text[at - 1] == '!')) text[--at] = ' ';
    while (at > 0 && (is_word_char(text[at - 1]) || text[at - 1] == ':')) text[--at] = ' ';
    text[group.end - 1] = ' ';
    unwrapped = true;
  }
  return unwrapped;
}

std::optional<ParsedSymbols> find_all(const Language& language, std::string_view text, const std::stop_token& stop) {
  constexpr int k_max_unwrappings = 2;
  std::string prepared = language.preprocess != nullptr ? language.preprocess(text) : std::string(text);
  // NUL bytes become spaces, because scanners mistake them for the end of their own strings and read past it.
  std::ranges::replace(prepared, '\0', ' ');
  const Language* declared = declared_dialect(language, text);
  const Language& dialect = declared != nullptr ? *declared : language;
  // A query is compiled on first use, which must not count against this file.
  SymbolQuery::of(dialect);
  const Deadline deadline(time_limit_for(text), stop);
  auto parsed = find_in_source(dialect, prepared, deadline);
  if (parsed) recover_symbols(dialect, prepared, *parsed, deadline);
  for (int round = 0; parsed && round < k_max_unwrappings && unwrap_items(parsed->items, prepared); ++round) {
    auto more = find_in_source(dialect, prepared, deadline);
    if (more) recover_symbols(dialect, prepared, *more, deadline);
    // A macro with a syntax of its own can spoil the parse.
    if (!more || more->definitions.size() < parsed->definitions.size()) break;
    parsed = std::move(more);
  }
  return parsed;
}

}  // namespace

void parse_source(const Language& language, Document& document, const std::stop_token& stop) {
  const std::string_view text = document.text;
  if (deepest_nesting(text) > k_nesting_limit) {
    document.note =
        str_cat("indexed as windows, without symbols: brackets nest deeper than the limit of ", k_nesting_limit);
    return;
  }
  auto parsed = find_all(language, text, stop);
  if (!parsed) {
    document.note = "indexed as windows, without symbols: parsing ran past its time limit";
    return;
  }
  if (parsed->gap_line > 0) document.note = str_cat("symbols may be missing near line ", parsed->gap_line);
  document.language = language.name;
  document.package = parsed->package;
  document.sections = build_symbols(text, *parsed);
  document.comments = merged_prose(*parsed);
  document.edges = distinct_edges(std::move(parsed->edges), document.sections);
}

bool is_minified(std::string_view text) {
  constexpr size_t k_smallest = 16384;
  constexpr size_t k_mean_line = 1000;
  if (text.size() < k_smallest || text.size() / (count_newlines(text) + 1) < k_mean_line) return false;
  // Source that a person wrote may hold a table or a picture on a line or two. A minified file has only comments beside
  // its long lines.
  constexpr size_t k_max_long_lines = 3;
  size_t long_lines = 0;
  size_t code_lines = 0;
  while (!text.empty()) {
    const std::string_view line = trim(take_line(text));
    long_lines += line.size() >= k_mean_line ? 1 : 0;
    code_lines +=
        line.size() < k_mean_line && line.size() > 3 && !contains(std::string_view("/*#"), line.front()) ? 1 : 0;
  }
  return long_lines > k_max_long_lines || code_lines < 2;
}

}  // namespace silica::code
