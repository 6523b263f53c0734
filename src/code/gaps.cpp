#include "code/gaps.hpp"

#include "util/strings.hpp"

namespace silica::code {
namespace {

bool is_c_family(const Language& language) {
  return language.imports == ImportStyle::header;
}

std::string_view defining_words(const Language& language) {
  if (is_c_family(language)) return "class struct union enum";
  if (language.name == "haskell") return "class data newtype type";
  if (language.name == "python") return "class def";
  if (language.name == "elixir") return "def defp defmacro defmacrop defmodule defprotocol defimpl";
  return "class def enum fn fun func function impl interface module object protocol record struct trait typealias";
}

/// Tells whether a keyword and a name follow the modifiers and annotations that `head` begins with.
bool has_defining_word(const Language& language, std::string_view head) {
  while (!head.empty()) {
    const bool is_annotation = head.starts_with('@');
    const std::string_view word = leading_word(head.substr(is_annotation ? 1 : 0));
    if (word.empty() || has_word("import return new case companion friend using end", word)) {
      if (word != "case" || language.name != "scala") return false;
    }
    head.remove_prefix(word.size() + (is_annotation ? 1 : 0));
    if (head.starts_with('(') && (is_annotation || word == "pub"))
      head.remove_prefix(std::min(head.find(')'), head.size() - 1) + 1);
    if (head.empty() || !is_space(head.front())) return false;
    head = trim_left(head);
    // Only modifiers stand before the keyword, and they hold no digit or underscore.
    if (!is_annotation && !is_c_family(language) && !std::ranges::all_of(word, is_lower)) return false;
    if (has_word(defining_words(language), word))
      return !head.empty() && !contains(std::string_view("=:{.,+-|&?"), head.front()) &&
             (!head.starts_with('(') || word == "func");
  }
  return false;
}

/// Tells whether `head` reads as `Type name(...)`, or as `name(...) {`, where no keyword marks a function.
bool has_function_head(std::string_view head) {
  const size_t bracket = head.find('(');
  if (bracket == std::string_view::npos) return false;
  const std::string_view before = trim_right(head.substr(0, bracket));
  if (before.empty() || before.find_first_of("=.\"{@?") != std::string_view::npos || contains(head, "=>") ||
      has_word(
          "extern if else for foreach while do switch case catch try return throw new await using lock static_assert",
          leading_word(before)))
    return false;
  const size_t space = before.find_last_of(" \n*&");
  const std::string_view name = before.substr(space + 1);
  // A name in capitals is a macro's, and `(*` begins a pointer to a function.
  return std::ranges::any_of(name, is_lower) && name != "__attribute__" && !head.substr(bracket).starts_with("(*") &&
         (space != std::string_view::npos || head.ends_with('{'));
}

class GapFinder {
 public:
  GapFinder(const Language& language, const Layout& layout, const ParsedSymbols& parsed, std::span<const Range> blanked)
      : language_(language), layout_(layout), definitions_(parsed.definitions) {
    std::ranges::sort(definitions_, {}, [](const Definition& d) { return d.name.begin; });
    std::vector<Range> errors = parsed.errors;
    errors.insert(errors.end(), blanked.begin(), blanked.end());
    errors_ = merged(std::move(errors));
  }

  Gaps run() {
    size_t through_last_gap = 0;
    for (const Construct& construct : layout_.top_level()) {
      const size_t known = gaps_.count();
      const size_t known_lines = gaps_.lines.size();
      has_loose_error_ = false;
      visit(construct, {});
      if (gaps_.count() > known || has_loose_error_) gaps_.damaged.push_back(construct);
      if (gaps_.lines.size() > known_lines) through_last_gap = gaps_.damaged.size();
    }
    // Macros leave many small errors among C's declarations, which matter only if something is lost after them.
    if (is_c_family(language_)) gaps_.damaged.resize(through_last_gap);
    std::ranges::sort(gaps_.lines);
    return std::move(gaps_);
  }

 private:
  struct Place {
    int depth = 0;
    bool in_function = false;
    bool in_broken = false;  ///< A construct around it was misread.
  };

  bool has_error(Range range) const {
    const auto error = std::ranges::upper_bound(errors_, range.begin, {}, &Range::end);
    return error != errors_.end() && error->begin <= range.end;
  }

  std::span<const Definition> named_in(Range range) const {
    const auto name_begin = [](const Definition& d) { return d.name.begin; };
    return {std::ranges::lower_bound(definitions_, range.begin, {}, name_begin),
            std::ranges::lower_bound(definitions_, range.end, {}, name_begin)};
  }

  /// Returns the definition in the construct's head that reaches furthest.
  const Definition* definition_of(const Construct& construct) const {
    const std::span<const Definition> named = named_in(layout_.head(construct));
    return named.empty() ? nullptr
                         : &*std::ranges::max_element(named, {}, [](const Definition& d) { return d.node.end; });
  }

  /// Records a definition that takes in the code after its construct, or stops within its body.
  bool ends_wrongly(const Construct& construct, const Definition& definition) {
    const Range whole = layout_.whole(construct);
    Range wrong = {whole.end, definition.node.end};
    if (definition.node.end <= whole.end) {
      if (!construct.has_body() || !looks_like_definition(language_, layout_, construct)) return false;
      wrong = {definition.node.end, layout_.range(construct.body_first, construct.body_last).end};
    }
    if (wrong.begin >= wrong.end || trim(wrong.of(layout_.code())).empty()) return false;
    ++gaps_.wrong_ends;
    // The definitions there have the wrong owner, unless they are a function's locals.
    const std::span<const Definition> misplaced = named_in(wrong);
    if (!misplaced.empty() && (wrong.begin == whole.end || !is_callable(definition.kind)))
      gaps_.lines.push_back(layout_.lines().line_at(misplaced.front().name.begin));
    return true;
  }

  void visit(const Construct& construct, Place place) {
    const Definition* definition = definition_of(construct);
    Range reach = layout_.whole(construct);
    if (definition != nullptr) reach.end = std::max(reach.end, definition->node.end);
    // C is full of small errors, so a function that kept its bounds is left as it is.
    const bool kept_bounds = definition != nullptr && is_c_family(language_) && !is_type(definition->kind) &&
                             definition->node.end == layout_.whole(construct).end;
    if (kept_bounds || (is_c_family(language_) && !place.in_broken && !has_error(reach)))
      gaps_.sound.push_back(construct.first);
    if (!place.in_broken && !has_error(reach)) return;
    if (definition != nullptr) {
      place.in_broken |= !place.in_function && ends_wrongly(construct, *definition);
      place.in_function |= is_callable(definition->kind);
    } else if (looks_like_definition(language_, layout_, construct, place.in_function)) {
      gaps_.lines.push_back(construct.first);
      place.in_broken = true;
      place.in_function |= is_c_family(language_) && has_function_head(layout_.head(construct).of(layout_.code()));
    }
    has_loose_error_ |= !place.in_function && has_error(layout_.head(construct));
    if (++place.depth > k_max_construct_depth) return;
    for (const Construct& child : layout_.children(construct)) visit(child, place);
  }

  const Language& language_;
  const Layout& layout_;
  std::vector<Definition> definitions_;
  std::vector<Range> errors_;
  Gaps gaps_;
  bool has_loose_error_ = false;  ///< The top-level construct has an error outside its functions.
};

}  // namespace

bool looks_like_definition(const Language& language, const Layout& layout, const Construct& construct,
                           bool in_function) {
  std::string_view head = layout.head(construct).of(layout.code());
  // Attributes and template parameters have lines of their own.
  while ((head.starts_with("#[") || head.starts_with('[') || head.starts_with("template") ||
          (head.starts_with('@') && !has_defining_word(language, head))) &&
         contains(head, '\n'))
    head = trim_left(head.substr(head.find('\n')));
  if (has_defining_word(language, head)) {
    // `struct point origin = {` and `struct point *make(void);` only use a type.
    if (!is_c_family(language)) return true;
    if (head.ends_with('{') && head.find_first_of("=(") == std::string_view::npos) return true;
  }
  if (in_function) return false;
  if (language.name == "haskell")
    return layout.lines().range(construct.first, construct.first).begin == layout.head(construct).begin &&
           !head.empty() && is_lower(head.front()) && (contains(head, " = ") || head.ends_with(" =")) &&
           !has_word("instance deriving import module pattern foreign", leading_word(head));
  const bool lacks_keyword = is_c_family(language) || has_word("csharp java", language.name) ||
                             (language.imports == ImportStyle::node && head.ends_with('{'));
  return lacks_keyword && has_function_head(head);
}

Gaps find_gaps(const Language& language, const Layout& layout, const ParsedSymbols& parsed,
               std::span<const Range> blanked) {
  return GapFinder(language, layout, parsed, blanked).run();
}

}  // namespace silica::code
