#pragma once

#include <string>
#include <string_view>

#include "analysis/analyzer.hpp"

// Each spelling has postings of its own, under a key that starts with its stem. So one range of the dictionary holds
// all forms of a word, and the exact form can still be told from the others.
//
//   key = stem, 0x00, language, [bytes that the spelling shares with the stem, the rest of the spelling]
namespace silica::index {

/// Beside words, the dictionary has names under which a whole file can be looked up. No word starts with these bytes.
enum class Lookup : char {
  package = 1,  ///< the package that the file declares
  mention = 2,  ///< a name that it calls, extends or imports, or the last name of a module that it imports
  omitted = 3,  ///< with an empty name: the file has words that are not in the dictionary, such as Base64
  cut = 4,      ///< with an empty name: the dictionary has only the beginning of one of the file's words
  symbol = 5,   ///< the name of a symbol that has no chunk, as when it shares a line with its type
  // These are not stemmed, so that keys with one beginning lie side by side.
  note = 6,      ///< with an empty name: the file is Markdown. See also `k_unparsed_note`
  tag = 7,       ///< a tag that the note has, or one above such a tag
  property = 8,  ///< see `property_word`
};

/// Under `Lookup::note`, this name has the notes whose front matter does not parse.
constexpr std::string_view k_unparsed_note = "?";
std::string lookup_word(Lookup lookup, std::string_view name);
/// Returns the word for a front matter key with one of its values.
std::string property_word(std::string_view key, std::string_view value);

/// Returns what the keys of all forms of this folded word start with.
std::string stem_prefix_of(std::string_view word, const analysis::Analyzer& analyzer);
std::string term_key(std::string_view word, const analysis::Analyzer& analyzer);
/// Returns the folded word that a key was made from.
std::string surface_form_of(std::string_view key);
/// This form reuses `word`, for a caller that goes through the whole dictionary.
void surface_form_of(std::string_view key, std::string& word);

}  // namespace silica::index
