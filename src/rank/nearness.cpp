#include "rank/nearness.hpp"

#include <algorithm>
#include <cmath>

namespace silica {
namespace {

constexpr size_t k_nearest_units = 200;

/// The share of the query that the index has no word for.
float absent_share(const SearchContext& search) {
  float all = 1e-6F;
  float absent = 0;
  for (const TermMatches& matches : search.terms) {
    if (matches.term().spellings.empty()) continue;
    all += 1;
    absent += matches.is_absent() ? 1.0F : 0;
  }
  return absent / all;
}

/// The nearest units, nearest first, each with its cosine as `share`.
std::vector<Nearness::Unit> nearest_units(const Similarities& similarities, const FileFilter& admits) {
  const auto is_nearer = [&](const Nearness::Unit& a, const Nearness::Unit& b) { return a.share > b.share; };
  std::vector<Nearness::Unit> heap;  // The furthest is on top.
  float least = 0;
  for (const Coverage::File& file : similarities.files()) {
    const std::span<const float> cosines = similarities.of(file);
    if (std::ranges::none_of(cosines, [&](float cosine) { return cosine > least; }) || (admits && !admits(file.ref)))
      continue;
    for (uint32_t number = 0; number < cosines.size(); ++number) {
      if (cosines[number] <= least) continue;
      heap.push_back({file.ref, number, cosines[number]});
      std::ranges::push_heap(heap, is_nearer);
      if (heap.size() <= k_nearest_units) continue;
      std::ranges::pop_heap(heap, is_nearer);
      heap.pop_back();
      least = heap.front().share;
    }
  }
  std::ranges::sort_heap(heap, is_nearer);
  return heap;
}

}  // namespace

Nearness::Nearness(const SearchContext& search, const Similarities& similarities, bool is_static,
                   const FileFilter& admits)
    : similarities_(&similarities), units_(nearest_units(similarities, admits)) {
  if (units_.empty()) return;
  const float absent = absent_share(search);
  for (size_t lane = 0; lane < weights_.size(); ++lane) {
    const Weights& own = search.weights[lane];
    const float by_kind = search.query.is_bare && absent == 0 ? own.dense_bare : 1 + own.dense_absent * absent;
    weights_[lane] = own.scale * by_kind * (is_static ? own.dense_static : own.dense);
  }
  const float nearest = units_.front().share;
  const float floor = units_.back().share < nearest ? units_.back().share : 0;
  std::erase_if(units_, [&](const Unit& unit) { return unit.share <= floor; });
  for (Unit& unit : units_)
    unit.share = weights_[search.snapshot.file(unit.file).is_code] * (unit.share - floor) / (nearest - floor);
  std::ranges::sort(units_, {}, [](const Unit& unit) { return std::pair(unit.file, unit.number); });
}

float Nearness::stand_in(FileRef file, const FileBrief& record) const {
  return similarities_ != nullptr && similarities_->of(file).empty() ? weights_[record.is_code] / 2 : 0;
}

}  // namespace silica
