#pragma once

#include <string_view>

#include "search/retrieve/search_context.hpp"
#include "search/snippet/term_matcher.hpp"

// The signals that are worked out on the best candidates only, without their text. Each is from 0 to about 1.
namespace silica::search {

/// Returns the most that a definition of this identifier can earn. It is more if the query is nothing else.
float definition_weight(const SearchContext& search, const QueryTerm& term, const Weights& weights);

/// Returns the weighted signal for a symbol. It is full if an identifier is its name as written, less for another
/// spelling of it or for a mere declaration.
float definition_signal(const SearchContext& search, const Section& symbol, const Weights& weights);

/// Measures how much of the file's name the query spells, and how much of the query that is. A word may be cut short,
/// as in `auth.py`. For `index.js` and its like, the folder has the name.
float file_name_signal(const SearchContext& search, const TermMatcher& matcher, std::string_view path,
                       index::ContentKind kind);

/// Returns the share of the query that is in the names of the file's folders.
float folder_signal(const SearchContext& search, const TermMatcher& matcher, std::string_view path,
                    index::ContentKind kind);

}  // namespace silica::search
