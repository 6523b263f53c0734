#pragma once

#include <bitset>
#include <span>
#include <unordered_map>
#include <vector>

#include "analysis/tokenizer.hpp"

namespace silica::search {

struct Occurrence {
  Range range;
  uint32_t term;
  uint32_t position;  ///< This counts words from the start of the range.
};

/// Finds a query's terms in text, by the forms that the dictionary has of them.
class TermMatcher {
 public:
  /// The terms are numbered in this order. Their variants must outlive the matcher.
  explicit TermMatcher(const std::vector<std::span<const std::string>>& variants);

  std::vector<Occurrence> find(std::string_view text, Range range) const;
  bool is_variant(std::string_view folded, uint32_t term) const;

 private:
  static size_t prefilter_hash(std::string_view word);

  std::unordered_multimap<std::string_view, uint32_t> terms_by_variant_;
  std::bitset<4096> prefilter_;  ///< It turns most words away before they are hashed.
};

}  // namespace silica::search
