#pragma once

#include <vector>

#include "document/document.hpp"
#include "search/find/pattern.hpp"
#include "silica/find.hpp"

namespace silica::search {

constexpr size_t k_match_width = 200;

/// Counts the matching lines of one file, and makes rows for those that a page may need.
class MatchCollector {
 public:
  struct Wanted {
    uint32_t after_line = 0;
    size_t rows = 0;
    size_t context = 0;
  };

  MatchCollector(const Pattern& pattern, Wanted wanted) : pattern_(pattern), wanted_(wanted) {}

  /// Takes the file's text, or its next piece of whole lines.
  void feed(std::string_view text, bool is_last = true);
  /// Gives the rows their sections and roles. The file must have been fed in one piece.
  void describe(std::string_view text, const std::vector<Section>& sections);

  const Pattern& pattern() const { return pattern_; }
  size_t total() const { return total_; }
  /// Returns how many matching lines lie after `Wanted::after_line`.
  size_t remaining() const { return total_ - passed_; }
  std::vector<Match>& rows() { return rows_; }

 private:
  const Pattern& pattern_;
  Wanted wanted_;
  uint32_t line_ = 1;
  size_t total_ = 0;
  size_t passed_ = 0;
  std::vector<Match> rows_;
  std::vector<Range> places_;  ///< Each row has its first match here.
};

/// Makes the row for a match, with `context` lines on each side.
Match match_row(std::string_view text, Range match, uint32_t line, size_t context);

}  // namespace silica::search
