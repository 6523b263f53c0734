#pragma once

#include <string>
#include <vector>

#include "index/records.hpp"
#include "text/tokenizer.hpp"

namespace silica {

struct QueryTerm {
  std::string folded;
  TokenKind kind = TokenKind::word;
  /// Lower-cased as the query has them. Words with one stem are one term.
  std::vector<std::string> spellings;
  /// The dictionary prefixes of its forms, one for each tongue that the index holds.
  std::vector<std::string> families;
};

/// The distinct terms of a query, without its stop words unless it has nothing else. No text is a syntax error.
std::vector<QueryTerm> parse_query(std::string_view text, const Totals& corpus);

}  // namespace silica
