#pragma once

#include <optional>
#include <vector>

#include "search/document_cache.hpp"
#include "search/retrieve/search_context.hpp"
#include "search/snippet/term_matcher.hpp"

namespace silica::search {

struct Window {
  Range range;
  float score = 0;      ///< BM25 of its terms, and of those in its best sentence.
  float proximity = 0;  ///< The share of the query's neighbouring terms that stand close together in it.
  std::vector<Occurrence> occurrences;
};

/// What the choice of a window needs to know of the query.
struct WindowQuery {
  const TermMatcher& matcher;
  const Weights& weights;
  std::span<const SearchContext::TermWeight> term_weights;
  std::span<const QueryBigram> bigrams;
};

struct WindowRequest {
  const LoadedDocument& file;
  uint32_t chunk;
  size_t width;
  std::optional<Range> anchor;  ///< What it should show: a phrase, or a definition's signature.
  std::vector<Range> taken;     ///< What it must not overlap.
};

/// Returns the best run of whole sentences, or lines of code, that fits the width. In prose it may reach from the chunk
/// into its neighbours in the same section. It returns nothing if all of the chunk is taken.
std::optional<Window> best_window(const WindowQuery& query, const WindowRequest& request);

/// The chunk, and in prose as much of its section on each side as a window could show.
Range context_range(const LoadedDocument& file, uint32_t chunk, size_t width);

}  // namespace silica::search
