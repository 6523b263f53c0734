#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "rank/matches.hpp"

namespace silica {

struct Occurrence {
  Range range;
  uint32_t term;
};

/// Finds a query's terms in text.
class TermSpotter {
 public:
  explicit TermSpotter(const std::vector<TermMatches>& terms);

  std::vector<Occurrence> find(std::string_view text, Range range) const;

 private:
  std::unordered_multimap<std::string_view, uint32_t> terms_by_form_;
};

/// The run of whole pieces (sentences or lines), at most `width` characters long, that holds most of the terms' weight.
/// Of equal runs, the one with the matches nearest its middle.
Range best_window(std::string_view text, std::span<const Range> pieces, std::span<const Occurrence> occurrences,
                  const std::vector<TermMatches>& terms, size_t width);

}  // namespace silica
