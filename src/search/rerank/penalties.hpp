#pragma once

#include <algorithm>
#include <cmath>
#include <map>
#include <vector>

#include "search/ranked_chunk.hpp"
#include "search/weights.hpp"

namespace silica::search {

/// Sorts by score, and equal scores by path and place, so that the order never depends on how the index was built.
template <std::derived_from<RankedChunk> Item>
std::vector<Item> sorted_by_score(std::vector<Item> items) {
  std::vector<std::pair<float, Item*>> order;
  order.reserve(items.size());
  for (Item& item : items) order.emplace_back(-item.score.total(), &item);
  std::ranges::sort(order, {},
                    [](const auto& each) { return std::tie(each.first, each.second->path, each.second->number); });
  std::vector<Item> sorted;
  sorted.reserve(items.size());
  for (const auto& [score, item] : order) sorted.push_back(std::move(*item));
  return sorted;
}

/// Lowers all partial matches alike, until the best of them is below every exact one.
template <std::derived_from<RankedChunk> Item>
void put_partial_matches_last(std::vector<Item>& items) {
  constexpr float k_margin = 0.9F;
  float worst_exact = HUGE_VALF;
  float best_partial = 0;
  for (const Item& item : items) {
    if (item.is_partial) {
      best_partial = std::max(best_partial, item.score.total());
    } else {
      worst_exact = std::min(worst_exact, item.score.total());
    }
  }
  if (best_partial < worst_exact) return;
  for (Item& item : items) {
    if (item.is_partial) item.score.discount(k_partial, k_margin * worst_exact / best_partial);
  }
}

/// Sets what each chunk loses for its file's role, to better chunks of the same file and for a partial match, and sorts
/// the chunks. Earlier
/// penalties are replaced, so this can run again after other signals have changed.
template <std::derived_from<RankedChunk> Item>
std::vector<Item> apply_penalties(std::vector<Item> items) {
  for (Item& item : items) {
    item.score[k_diversity] = item.score[k_partial] = 0;
    item.score.discount(k_role, item.role_multiplier);
  }
  items = sorted_by_score(std::move(items));
  std::map<index::FileRef, float> better;
  for (Item& item : items)
    item.score.discount(k_diversity,
                        std::pow(item.diversity_multiplier, std::min(better[item.file]++, k_limits.penalised_repeats)));
  put_partial_matches_last(items);
  return sorted_by_score(std::move(items));
}

}  // namespace silica::search
