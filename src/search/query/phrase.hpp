#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "util/lines.hpp"

namespace silica::search {

/// Quoted words, to be found in a row.
class Phrase {
 public:
  explicit Phrase(std::string_view quoted);

  /// Returns the phrase as the query has it, on one line.
  const std::string& text() const { return text_; }

  struct Match {
    Range range;
    bool is_literal = false;  ///< Its punctuation is the query's too; only case and white space may differ.
  };

  /// Returns the first literal match, else the first with other marks between the words. The latter never spans two
  /// sentences.
  std::optional<Match> find(std::string_view text, Range range) const;

  /// Finds a match that ends one line shortly before a page break and goes on at the start of a line shortly after it,
  /// with footnotes, page numbers or running heads between. Its range is the part before the break.
  std::optional<Match> find_across(std::string_view text, uint32_t page_break) const;

 private:
  std::string text_;
  std::string letters_;  ///< The folded words run together, so that `PostgreSQL` and `postgresql` agree.
  std::string literal_;
};

}  // namespace silica::search
