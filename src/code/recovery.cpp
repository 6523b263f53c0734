#include "code/recovery.hpp"

#include <set>

#include "code/dialect.hpp"
#include "code/gaps.hpp"
#include "code/preprocess.hpp"
#include "code/repair.hpp"
#include "util/strings.hpp"

namespace silica::code {
namespace {

size_t bytes_in_error(const ParsedSymbols& parsed) {
  size_t bytes = 0;
  for (const Range error : parsed.errors) bytes += error.size();
  return bytes;
}

/// Returns the range that holds `offset` among sorted ranges that do not overlap, or null.
const Range* range_at(const std::vector<Range>& ranges, uint32_t offset) {
  const auto found = std::ranges::upper_bound(ranges, offset, {}, &Range::end);
  return found != ranges.end() && found->contains(offset) ? &*found : nullptr;
}

/// Lengthens the definitions whose last lines were blanked, where no bracket marks their end.
void restore_ends(const Repair& repair, ParsedSymbols& parsed) {
  for (Definition& definition : parsed.definitions) {
    const auto next = std::ranges::upper_bound(repair.constructs, definition.name.begin, {},
                                               [](const Repair::Shortened& each) { return each.head.begin; });
    if (next == repair.constructs.begin()) continue;
    const auto& [head, end] = *std::prev(next);
    if (!head.contains(definition.name.begin) || definition.node.end >= end ||
        !trim(Range{definition.node.end, end}.of(repair.text)).empty())
      continue;
    if (definition.body_begin == definition.node.end) definition.body_begin = end;
    definition.node.end = end;
  }
}

/// Gives `better` what `earlier` found in the parts that `better` did not read.
void keep_earlier_finds(const ParsedSymbols& earlier, const std::vector<Range>& blanked, std::string_view text,
                        ParsedSymbols& better) {
  const Lines lines(text);
  std::vector<Range> unread = better.errors;
  unread.insert(unread.end(), blanked.begin(), blanked.end());
  unread = merged(std::move(unread));
  std::set<uint32_t> names;
  std::set<uint32_t> lines_with_names;
  for (const Definition& definition : better.definitions) {
    names.insert(definition.name.end);
    lines_with_names.insert(lines.line_at(definition.name.begin));
  }
  for (Definition definition : earlier.definitions) {
    const Range* part = range_at(unread, definition.name.begin);
    if (part == nullptr || names.contains(definition.name.end)) continue;
    // Where both parses name something on one line, the earlier took a modifier or a macro for the name.
    const bool was_blanked = range_at(blanked, definition.name.begin) != nullptr;
    if (lines_with_names.contains(lines.line_at(definition.name.begin)) &&
        (!was_blanked || !is_upper(text[definition.name.begin]) ||
         std::ranges::none_of(definition.name.of(text), is_lower)))
      continue;
    // The earlier parse may have let it run on over its neighbours.
    definition.node.end = std::min(definition.node.end, std::max(part->end, definition.name.end));
    definition.body_begin = std::min(definition.body_begin, definition.node.end);
    better.definitions.push_back(definition);
  }
  for (const Range comment : earlier.comments) {
    if (range_at(blanked, comment.begin) != nullptr) better.comments.push_back(comment);
  }
  for (const Edge& edge : earlier.edges) {
    const uint32_t line = std::min(edge.line, lines.count());
    const Range bytes = lines.range(line, line);
    const auto part = std::ranges::upper_bound(unread, bytes.begin, {}, &Range::end);
    // A function's head that was misread looks like a call.
    const bool may_be_head = edge.kind == EdgeKind::call && lines_with_names.contains(line);
    if (part != unread.end() && part->overlaps(bytes) && !may_be_head) better.edges.push_back(edge);
  }
  if (better.package.empty()) better.package = earlier.package;
}

/// Parses the text in a likelier dialect, and returns its row if that parse is the better one.
const Language* switch_dialect(const Language& language, std::string_view text, ParsedSymbols& parsed,
                               const Deadline& deadline) {
  const Language* dialect = likely_dialect(language, text, parsed);
  auto other = dialect != nullptr ? find_in_source(*dialect, text, deadline) : std::nullopt;
  if (!other || bytes_in_error(*other) >= bytes_in_error(parsed) ||
      (!other->errors.empty() && other->definitions.size() < parsed.definitions.size()))
    return nullptr;
  parsed = *std::move(other);
  return dialect;
}

void mend_errors(const Language& language, std::string_view text, ParsedSymbols& parsed, const Deadline& deadline) {
  if (parsed.errors.empty()) return;
  const Language* other = switch_dialect(language, text, parsed, deadline);
  const Language& dialect = other != nullptr ? *other : language;
  if (parsed.errors.empty()) return;
  const Layout layout(dialect, text, parsed);
  Gaps gaps = find_gaps(dialect, layout, parsed);
  Repair repair =
      gaps.damaged.empty() ? Repair{} : repair_constructs(dialect, text, layout, gaps, parsed.errors, deadline);
  if (auto again = repair.blanked.empty() ? std::nullopt : find_in_source(dialect, repair.text, deadline, text)) {
    const std::vector<Range> blanked = merged(std::move(repair.blanked));
    restore_ends(repair, *again);
    keep_earlier_finds(parsed, blanked, text, *again);
    Gaps left = find_gaps(dialect, layout, *again, blanked);
    if (left.count() < gaps.count() ||
        (left.count() == gaps.count() && again->definitions.size() > parsed.definitions.size())) {
      parsed = *std::move(again);
      gaps = std::move(left);
    }
  }
  if (!gaps.lines.empty()) parsed.gap_line = gaps.lines.front();
}

/// Blanks the decorators of the declarations that were misread, and returns them.
std::vector<Range> blank_misleading_decorators(const ParsedSymbols& parsed, std::string& text) {
  const std::vector<Range> decorators = merged(parsed.decorators);
  std::vector<Range> blanked;
  for (const Range keyword : parsed.misread) {
    uint32_t end = keyword.begin;
    for (auto each = std::ranges::lower_bound(decorators, end, {}, &Range::begin); each != decorators.begin();) {
      --each;
      // Only modifiers stand between a declaration's decorators and its keyword.
      const std::string_view between = Range{std::min(each->end, end), end}.of(text);
      if (text[each->begin] == ' ' || !std::ranges::all_of(between, [](char c) { return is_lower(c) || is_space(c); }))
        break;
      blank(text, each->begin, each->end);
      blanked.push_back(*each);
      end = each->begin;
    }
  }
  return blanked;
}

}  // namespace

void recover_symbols(const Language& language, std::string_view text, ParsedSymbols& parsed, const Deadline& deadline) {
  if (parsed.misread.empty()) return mend_errors(language, text, parsed, deadline);
  std::string plain(text);
  const std::vector<Range> decorators = blank_misleading_decorators(parsed, plain);
  auto again = decorators.empty() ? std::nullopt : find_in_source(language, plain, deadline);
  if (!again || again->definitions.size() < parsed.definitions.size())
    return mend_errors(language, text, parsed, deadline);
  parsed = *std::move(again);
  mend_errors(language, plain, parsed, deadline);
  parsed.decorators.insert(parsed.decorators.end(), decorators.begin(), decorators.end());
}

}  // namespace silica::code
