#pragma once

#include <string>
#include <string_view>
#include <vector>

// Undoes what typesetting did to a text.
namespace silica::extract {

/// Spells ligatures out, puts loose accents on their letters, and drops control characters and surplus blank lines.
/// Each line of the result ends in `\n`.
std::string clean_page_text(std::string_view text);

/// Moves the rest of a word that was hyphenated at a line's end up to that line. The hyphen stays if the document
/// shows that it belongs to the word.
void rejoin_hyphenated_words(std::vector<std::string>& pages);

}  // namespace silica::extract
