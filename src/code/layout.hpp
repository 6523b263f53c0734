#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "code/parsed_symbols.hpp"

namespace silica::code {

/// A construct is a statement or a declaration in whole lines: a head, and perhaps a body and a closing line.
struct Construct {
  uint32_t first = 0;
  uint32_t last = 0;
  uint32_t body_first = 0;  ///< This is 0 if there is no body.
  uint32_t body_last = 0;

  bool has_body() const { return body_first > 0; }
  uint32_t head_last() const { return has_body() ? body_first - 1 : last; }
};

/// Constructs that nest deeper than this are not looked into, which bounds the recursion and its cost.
constexpr int k_max_construct_depth = 16;

/// Divides source into constructs by its brackets and indentation, which still hold where a grammar fails.
class Layout {
 public:
  /// Only the comments and literals of `parsed` are used.
  Layout(const Language& language, std::string_view text, const ParsedSymbols& parsed);

  const Lines& lines() const { return lines_; }
  /// Returns the text without its comments and directives.
  const std::string& bare() const { return bare_; }
  /// Returns the bare text with quotes in place of what its literals hold.
  std::string_view code() const { return code_; }
  std::string_view code(uint32_t line) const;

  /// Each directive includes its continuation lines.
  const std::vector<Range>& directives() const { return directives_; }

  /// A range runs from the first to the last mark of code in those lines.
  Range range(uint32_t first, uint32_t last) const;
  Range head(const Construct& construct) const { return range(construct.first, construct.head_last()); }
  Range whole(const Construct& construct) const { return range(construct.first, construct.last); }

  std::vector<Construct> top_level() const { return constructs(1, lines_.count()); }
  std::vector<Construct> children(const Construct& construct) const;

 private:
  struct Row {
    uint32_t indent = 0;
    int depth = 0;        ///< This counts the brackets that are open at the line's start.
    int least_depth = 0;  ///< This is the fewest that are open anywhere in the line.
  };

  std::vector<Construct> constructs(uint32_t first, uint32_t last) const;
  bool continues(const Construct& construct, uint32_t line) const;
  void find_body(Construct& construct) const;

  Lines lines_;
  std::string bare_;
  std::string code_;
  std::vector<Range> directives_;
  std::vector<Row> rows_;  ///< Rows are indexed by line, with one more after the last.
  bool needs_semicolons_;
  bool is_balanced_ = true;
};

std::string_view leading_word(std::string_view text);

}  // namespace silica::code
