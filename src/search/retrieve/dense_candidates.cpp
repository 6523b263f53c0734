#include "search/retrieve/dense_candidates.hpp"

#include <algorithm>
#include <cmath>

namespace silica::search {
namespace {

/// Returns the share of the query that the index has no word for.
float absent_share(const SearchContext& search) {
  float all = 1e-6F;
  float absent = 0;
  for (const TermPostings& matches : search.terms) {
    if (matches.term().surface_forms.empty()) continue;
    all += 1;
    absent += matches.is_absent() ? 1.0F : 0;
  }
  return absent / all;
}

/// Returns the nearest chunks, nearest first, each with its cosine as `dense_score`.
std::vector<DenseCandidates::Chunk> nearest_chunks(const index::Similarities& similarities, const FileFilter& filter) {
  const auto is_nearer = [&](const DenseCandidates::Chunk& a, const DenseCandidates::Chunk& b) {
    return a.dense_score > b.dense_score;
  };
  std::vector<DenseCandidates::Chunk> heap;  // The furthest is on top.
  float least = 0;
  for (const index::Similarities::File& file : similarities.files) {
    const std::span<const float> cosines = similarities.of(file);
    if (std::ranges::none_of(cosines, [&](float cosine) { return cosine > least; }) || (filter && !filter(file.ref)))
      continue;
    for (uint32_t number = 0; number < cosines.size(); ++number) {
      if (cosines[number] <= least) continue;
      heap.push_back({file.ref, number, cosines[number]});
      std::ranges::push_heap(heap, is_nearer);
      if (heap.size() <= k_limits.nearest_chunks) continue;
      std::ranges::pop_heap(heap, is_nearer);
      heap.pop_back();
      least = heap.front().dense_score;
    }
  }
  std::ranges::sort_heap(heap, is_nearer);
  return heap;
}

}  // namespace

DenseCandidates::DenseCandidates(const SearchContext& search, const index::Similarities& similarities, bool is_static,
                                 const FileFilter& filter)
    : similarities_(&similarities), chunks_(nearest_chunks(similarities, filter)) {
  if (chunks_.empty()) return;
  const float absent = absent_share(search);
  for (const index::ContentKind kind : index::k_content_kinds) {
    const Weights& own = search.weights[kind];
    const float by_kind =
        search.query.is_single_identifier && absent == 0 ? own.dense_bare : 1 + own.dense_absent * absent;
    weights_[kind] = own.scale * by_kind * (is_static ? own.dense_static : own.dense);
    imputed_[kind] = own.dense_missing * weights_[kind];
  }
  const float nearest = chunks_.front().dense_score;
  const float floor = chunks_.back().dense_score < nearest ? chunks_.back().dense_score : 0;
  std::erase_if(chunks_, [&](const Chunk& chunk) { return chunk.dense_score <= floor; });
  for (Chunk& chunk : chunks_)
    chunk.dense_score =
        weights_[search.snapshot.file(chunk.file).kind] * (chunk.dense_score - floor) / (nearest - floor);
  std::ranges::sort(chunks_, {}, [](const Chunk& chunk) { return std::pair(chunk.file, chunk.number); });
}

float DenseCandidates::imputed_score(index::FileRef file, const index::FileNorms& record) const {
  return similarities_ != nullptr && similarities_->of(file).empty() ? imputed_[record.kind] : 0;
}

}  // namespace silica::search
