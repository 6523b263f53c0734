#pragma once

#include <string>
#include <string_view>
#include <vector>

// Removes typesetting artefacts from extracted text.
namespace silica::extract {

/// Stands for a line break inside a table's cell, after a hyphen, until `rejoin_hyphenated_words` has seen it.
constexpr std::string_view k_break_in_cell = "\u2028";

/// Expands ligatures, combines loose accents with their letters, and drops control characters and extra blank lines.
/// Each line of the result ends in `\n`.
std::string clean_page_text(std::string_view text);

/// Rejoins words that were hyphenated at a line break. The hyphen is kept if other uses in the document show that it
/// belongs to the word.
void rejoin_hyphenated_words(std::vector<std::string>& pages);

}  // namespace silica::extract
