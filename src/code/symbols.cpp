#include "code/symbols.hpp"

#include <set>
#include <tuple>

#include "code/names.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::code {
namespace {

/// `const f = function f() {}` and `typedef struct s {} s` name one thing twice.
bool renames(const Definition& outer, const Definition& inner) {
  if (outer.kind == SectionKind::type) return inner.node.end < outer.name.end && outer.name.end <= outer.node.end;
  return outer.node.end == inner.node.end && outer.node.begin < inner.node.begin && outer.kind == inner.kind;
}

/// Keeps one definition per name, sorts outer before inner, and joins a function's clauses.
std::vector<Definition> distinct_in_order(std::string_view text, std::vector<Definition> definitions) {
  // A pattern with an optional body may match both with it and without.
  std::ranges::sort(definitions, {},
                    [](const Definition& d) { return std::tuple(d.name.end, d.pattern, d.body_begin); });
  const auto repeats = std::ranges::unique(definitions, {}, [](const Definition& d) { return d.name.end; });
  definitions.erase(repeats.begin(), repeats.end());
  std::ranges::sort(definitions, {},
                    [](const Definition& d) { return std::tuple(d.node.begin, ~d.node.end, d.name.begin); });
  std::vector<Definition> joined;
  for (const Definition& next : definitions) {
    const Definition* last = joined.empty() ? nullptr : &joined.back();
    const bool same_name = last != nullptr && dotted_name(last->name.of(text)) == dotted_name(next.name.of(text));
    if (same_name && last->is_clause && next.is_clause && last->kind == next.kind) {
      joined.back().node.end = std::max(last->node.end, next.node.end);
    } else if (!same_name || !renames(*last, next)) {
      joined.push_back(next);
    }
  }
  return joined;
}

/// Attaches comments and decorators to the symbol directly below them.
class LeadingComments {
 public:
  LeadingComments(std::string_view text, const Lines& lines, const ParsedSymbols& parsed) : text_(text), lines_(lines) {
    for (const Range range : parsed.comments) items_.push_back({range, true});
    for (const Range range : parsed.decorators) items_.push_back({range, false});
    std::ranges::sort(items_, {}, [](const Item& item) { return item.range.begin; });
  }

  /// Extends the symbol upwards over its comments and decorators, staying below line `floor`, and records its doc
  /// comment.
  void attach(Section& symbol, uint32_t floor) const {
    auto item = std::ranges::lower_bound(items_, lines_.range(symbol.line, symbol.line).begin, {},
                                         [](const Item& each) { return each.range.begin; });
    while (item != items_.begin()) {
      --item;
      const std::string_view written = trim_right(item->range.of(text_));
      const uint32_t first = lines_.line_at(item->range.begin);
      if (first + count_newlines(written) + 1 < symbol.line || first <= floor || written.starts_with("#!") ||
          written.starts_with("//!"))
        return;
      if (item->is_comment && !begins_line(item->range.begin, first)) {
        // A trailing comment belongs to the code on its line, unless that code is a decorator.
        if (item == items_.begin() || lines_.line_at(std::prev(item)->range.end - 1) != first) return;
        continue;
      }
      symbol.line = std::min(symbol.line, first);
      if (item->is_comment) symbol.doc = {item->range.begin, std::max(symbol.doc.end, item->range.end)};
    }
  }

  /// Returns the declaration up to its body, including leading keywords and excluding decorators.
  Range signature_of(const Definition& definition) const {
    uint32_t begin = definition.node.begin;
    for (auto item = std::ranges::lower_bound(items_, begin, {}, [](const Item& each) { return each.range.begin; });
         item != items_.end() && item->range.end <= definition.name.begin &&
         trim(Range{begin, std::max(begin, item->range.begin)}.of(text_)).empty();
         ++item) {
      begin = std::max(begin, item->range.end);
    }
    if (begin == definition.node.begin) {
      while (begin > 0 && (is_word_char(text_[begin - 1]) || text_[begin - 1] == ' ')) --begin;
      if (begin > 0 && text_[begin - 1] != '\n' && text_[begin - 1] != '\t') begin = definition.node.begin;
    }
    // A declaration without a body ends at the first newline outside parentheses.
    uint32_t end = std::max(definition.body_begin, begin);
    if (end == definition.node.end) {
      int depth = 0;
      for (end = std::clamp(definition.name.end, begin, end);
           end < definition.node.end && (text_[end] != '\n' || depth > 0); ++end) {
        depth += text_[end] == '(' ? 1 : text_[end] == ')' ? -1 : 0;
      }
    }
    // Python allows comments between a header and its body, and they are not part of the signature.
    const auto next =
        std::ranges::lower_bound(items_, definition.name.end, {}, [](const Item& each) { return each.range.begin; });
    if (next != items_.end() && next->range.begin < end &&
        trim_right(Range{begin, next->range.begin}.of(text_)).ends_with(':'))
      end = next->range.begin;
    return {begin, end};
  }

 private:
  struct Item {
    Range range;
    bool is_comment;
  };

  bool begins_line(uint32_t offset, uint32_t line) const {
    return trim_left(Range{lines_.range(line, line).begin, offset}.of(text_)).empty();
  }

  std::string_view text_;
  const Lines& lines_;
  std::vector<Item> items_;
};

/// Tells whether this kind is a symbol even inside a function, where values and declarations are only locals.
bool counts_in_function(SectionKind kind) {
  return kind != SectionKind::constant && kind != SectionKind::variable && kind != SectionKind::prototype;
}

std::string qualified_title(std::string_view text, const Definition& definition, const Section* parent) {
  std::string title = parent != nullptr && parent->kind != SectionKind::type && definition.kind != SectionKind::macro
                          ? parent->title + '.'
                          : "";
  if (definition.scope.size() > 0) title += dotted_name(definition.scope.of(text)) + '.';
  title += dotted_name(first_characters(definition.name.of(text), k_max_title_length));
  // A title that is too long loses its outermost qualifiers.
  while (title.size() > k_max_title_length && contains(title, '.')) title.erase(0, title.find('.') + 1);
  return title;
}

}  // namespace

std::vector<Section> build_symbols(std::string_view text, const ParsedSymbols& parsed) {
  const Lines lines(text);
  const LeadingComments leading_comments(text, lines, parsed);
  std::vector<Range> docstrings = parsed.docstrings;
  std::ranges::sort(docstrings, {}, &Range::begin);

  std::set<std::pair<uint32_t, std::string_view>> imported;
  for (const Edge& edge : parsed.edges) {
    if (edge.kind == EdgeKind::import) imported.emplace(edge.line, edge.alias.empty() ? edge.member : edge.alias);
  }

  struct Open {
    uint32_t index;
    Range node;
  };
  std::vector<Open> open;
  std::vector<Section> symbols;
  uint32_t floor = 0;
  for (const Definition& definition : distinct_in_order(text, parsed.definitions)) {
    // Two names that share a node, as in `int f(), g();`, are siblings.
    for (; !open.empty() && (open.back().node.end < definition.node.end || open.back().node == definition.node);
         open.pop_back()) {
      floor = std::max(floor, symbols[open.back().index].end_line);
    }
    const Section* parent = open.empty() ? nullptr : &symbols[open.back().index];
    if (parent != nullptr && (is_callable(parent->kind) || !counts_in_function(parent->kind)) &&
        !counts_in_function(definition.kind))
      continue;
    // `const fs = require("fs")` is an import.
    if (!counts_in_function(definition.kind) &&
        imported.contains({lines.line_at(definition.name.begin), definition.name.of(text)}))
      continue;

    Section symbol{qualified_title(text, definition, parent), definition.kind};
    if (parent != nullptr) {
      symbol.parent = open.back().index;
      symbol.level = parent->level + 1;
    }
    const bool is_member = parent != nullptr ? is_type(parent->kind) : symbol.name().size() < symbol.title.size();
    if (symbol.kind == SectionKind::function && is_member) symbol.kind = SectionKind::method;
    const std::string_view written = trim_right(definition.node.of(text));
    symbol.line = lines.line_at(definition.node.begin);
    symbol.end_line = std::max(symbol.line, lines.line_at(definition.node.begin + written.size() - 1));
    symbol.signature = leading_comments.signature_of(definition);
    const uint32_t own_line = symbol.line;
    leading_comments.attach(symbol, floor);
    floor = std::max(floor, own_line);
    const auto docstring = std::ranges::lower_bound(docstrings, definition.body_begin, {}, &Range::begin);
    if (docstring != docstrings.end() && docstring->begin == definition.body_begin) symbol.doc = *docstring;

    open.push_back({static_cast<uint32_t>(symbols.size()), definition.node});
    symbols.push_back(std::move(symbol));
  }
  return symbols;
}

}  // namespace silica::code
