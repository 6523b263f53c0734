#include "search/fusion.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "search/selection.hpp"
#include "search/weights.hpp"

namespace silica::search {
namespace {

/// Items come out in fused order, as the list that ranked them highest has them. Ties go to the earlier query.
template <class Item>
std::vector<Item> fuse(std::vector<Ranking>& rankings, std::vector<Item> Ranking::* list, const auto& key_of) {
  std::vector<std::pair<float, Item>> fused;
  std::map<decltype(key_of(std::declval<Item>())), size_t> positions;
  for (size_t place = 0, found = 1; found > 0; ++place) {
    found = 0;
    for (Ranking& ranking : rankings) {
      if (place >= (ranking.*list).size()) continue;
      ++found;
      Item& item = (ranking.*list)[place];
      const auto [position, is_new] = positions.emplace(key_of(item), fused.size());
      if (is_new) fused.emplace_back(0, std::move(item));
      fused[position->second].first += 1 / (k_fusion_offset + static_cast<float>(place + 1));
    }
  }
  std::ranges::stable_sort(fused, std::greater(), &std::pair<float, Item>::first);
  std::vector<Item> items;
  items.reserve(fused.size());
  for (auto& [share, item] : fused) items.push_back(std::move(item));
  return items;
}

std::vector<std::string> united(const std::vector<Ranking>& rankings, std::vector<std::string> Ranking::* list) {
  std::set<std::string> all;
  for (const Ranking& ranking : rankings) all.insert((ranking.*list).begin(), (ranking.*list).end());
  return {all.begin(), all.end()};
}

}  // namespace

Ranking rank_queries(const index::Snapshot& snapshot, DocumentCache& documents, std::span<const std::string> queries,
                     std::span<const index::Similarities> similarities, const RankOptions& options) {
  const auto rank_query = [&](size_t number, const RankOptions& chosen) {
    return rank(snapshot, documents, queries[number], similarities.empty() ? nullptr : &similarities[number], chosen);
  };
  if (queries.size() == 1) return rank_query(0, options);
  // The lists are deeper, so that what several queries rank fairly well can rise.
  RankOptions deeper = options;
  deeper.hits = 2 * options.hits;
  std::vector<Ranking> rankings;
  Ranking fused;
  for (size_t number = 0; number < queries.size(); ++number) {
    rankings.push_back(rank_query(number, deeper));
    std::vector<index::FileRef> either;
    std::ranges::set_union(fused.matched_files, rankings.back().matched_files, std::back_inserter(either));
    fused.matched_files = std::move(either);
  }
  fused.understood = rankings.front().understood;
  HitSelector selector({options.hits, fused.understood ? options.report_hits_per_file : options.hits_per_file});
  for (RankedHit& hit :
       fuse(rankings, &Ranking::hits, [](const RankedHit& each) { return std::pair(each.ref, each.chunk); })) {
    if (selector.take(hit.ref, hit.window)) fused.hits.push_back(std::move(hit));
  }
  for (Ranking& ranking : rankings) fused.suggestions.merge(ranking.suggestions);
  fused.phrases_truncated = std::ranges::any_of(rankings, &Ranking::phrases_truncated);
  fused.files = fuse(rankings, &Ranking::files, [](const RankedFile& file) { return file.path; });
  fused.absent = united(rankings, &Ranking::absent);
  fused.absent_phrases = united(rankings, &Ranking::absent_phrases);
  fused.absent_in_scope = united(rankings, &Ranking::absent_in_scope);
  return fused;
}

}  // namespace silica::search
