#pragma once

#include <optional>
#include <vector>

#include "rank/search_context.hpp"
#include "rank/spotter.hpp"
#include "rank/texts.hpp"

namespace silica {

struct Window {
  Range range;
  float score = 0;      ///< BM25 of its terms, and of those in its best sentence.
  float proximity = 0;  ///< The share of the query's neighbouring terms that stand close together in it.
  std::vector<Occurrence> occurrences;
};

struct WindowRequest {
  const OpenFile& file;
  uint32_t unit;
  size_t width;
  std::optional<Range> wanted;  ///< What it should show: a phrase, or a definition's signature.
  std::vector<Range> taken;     ///< What it must not overlap.
};

/// The best run of whole sentences, or lines of code, that fits the width. In prose it may reach from the unit into its
/// neighbours in the same section. Nothing if all of the unit is taken.
std::optional<Window> best_window(const SearchContext& search, const TermSpotter& spotter,
                                  const WindowRequest& request);

/// The unit, and in prose as much of its section on each side as a window could show.
Range reach_of(const OpenFile& file, uint32_t unit, size_t width);

}  // namespace silica
