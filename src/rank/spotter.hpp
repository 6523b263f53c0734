#pragma once

#include <bitset>
#include <unordered_map>
#include <vector>

#include "rank/matches.hpp"

namespace silica {

struct Occurrence {
  Range range;
  uint32_t term;
  uint32_t position;  ///< In words, from where the search began.
};

/// Finds a query's terms in text, by the forms that the dictionary has of them.
class TermSpotter {
 public:
  explicit TermSpotter(const std::vector<TermMatches>& terms);

  std::vector<Occurrence> find(std::string_view text, Range range) const;
  bool is_form(std::string_view folded, uint32_t term) const;

 private:
  static size_t outline_of(std::string_view word);

  std::unordered_multimap<std::string_view, uint32_t> terms_by_form_;
  std::bitset<4096> outlines_;  ///< Turns most words away before they are hashed.
};

}  // namespace silica
