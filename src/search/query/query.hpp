#pragma once

#include <bitset>
#include <string>
#include <vector>

#include "analysis/tokenizer.hpp"
#include "index/records.hpp"
#include "search/query/phrase.hpp"

namespace silica::search {

/// A query may quote this many phrases. Further quotation marks are only punctuation.
constexpr size_t k_max_phrases = 8;

struct QueryTerm {
  std::string folded;
  analysis::TokenKind kind = analysis::TokenKind::word;
  /// These are the query's words that have this stem, in lower case. A term that only helps to rank has none.
  std::vector<std::string> surface_forms;
  /// The dictionary has the term's variants under these prefixes, one for each language that the index holds.
  std::vector<std::string> stem_prefixes;
  /// The term is not in the query as such. It is some of its words run together, as code would write them.
  bool is_joined = false;
  std::bitset<k_max_phrases> phrases;  ///< These quoted phrases contain the term.
  /// If the term is written like the name of a symbol, these are that name with its qualifiers, and its number of
  /// words.
  std::string identifier;
  uint32_t identifier_words = 0;
};

/// Two terms that follow each other in a query, with at most stop words between them.
struct QueryBigram {
  uint32_t first;
  uint32_t second;
  uint32_t distance;  ///< The distance is counted in words.

  bool operator==(const QueryBigram&) const = default;
};

/// One place where the query has a term.
struct TermOccurrence {
  uint32_t term;
  Range range;
  analysis::TokenKind kind;
};

/// What a query's quotation marks are.
enum class Quotes : uint8_t { phrases, punctuation };

struct Query {
  std::vector<QueryTerm> terms;
  std::vector<TermOccurrence> words;
  std::vector<QueryBigram> bigrams;
  std::vector<Phrase> phrases;
  /// The query is one name and nothing else.
  bool is_single_identifier = false;
  /// This tells, for each FileRole, whether the query asks for such files.
  std::array<bool, index::k_file_role_count> requested_roles{};
};

/// Stop words are dropped unless the query, or their phrase, has nothing else. Any text is a valid query.
Query parse_query(std::string_view text, const index::CorpusStats& corpus, Quotes quotes = Quotes::phrases);

}  // namespace silica::search
