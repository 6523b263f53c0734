#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/natural_language.hpp"
#include "analysis/tokenizer.hpp"

namespace silica::analysis {

/// Turns text into terms. The index and the query both go through it, in this order, so that their terms always meet:
///
/// 1. Split the text into words and identifiers into their parts, and skip what is not words (`Tokenizer`).
/// 2. Fold each word's case and optional accents (`Tokenizer` too).
/// 3. Mark stop words. Only a query drops them: the index keeps all words, for phrases and names.
/// 4. Stem each word, in the language of its script or else in that of its document.
class Analyzer {
 public:
  /// `latin` is the language in which words of the Latin script are stemmed.
  explicit Analyzer(NaturalLanguage latin = NaturalLanguage::english) : latin_(latin) {}
  /// Source code is taken to be English, and prose tells its own language.
  static Analyzer for_document(std::string_view text, bool is_code);

  NaturalLanguage language() const { return latin_; }
  NaturalLanguage language_of(std::string_view folded) const {
    return folded.front() >= 'a' && folded.front() <= 'z' ? latin_ : language_of_word(folded, latin_);
  }
  bool is_stop_word(std::string_view folded) const;
  /// Underscores are dropped, so that `file_names` and `fileName` have one stem.
  std::string stem(std::string_view folded) const;

 private:
  NaturalLanguage latin_;
};

struct QueryWord {
  std::string folded;
  Range range;  ///< Where the query has it.
  TokenKind kind = TokenKind::word;
  bool is_stop = false;
};

/// Splits and folds a query, and marks its stop words. A word that is written as a name, as in `Query.where`, is never
/// one, and neither are the words of a query that has no others. `analyzers` are those of the index, commonest first.
std::vector<QueryWord> analyze_query(std::string_view text, std::span<const Analyzer> analyzers);

/// Names the rules above and the libraries behind them. An index that was made under another name is rebuilt.
std::string analyzer_version();

}  // namespace silica::analysis
