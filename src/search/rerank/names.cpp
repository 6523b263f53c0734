#include "search/rerank/names.hpp"

#include "search/rerank/reference_boost.hpp"
#include "search/rerank/signals.hpp"

namespace silica::search {

namespace {

/// Replaces each estimate of `k_definition` by the real signal. The file's outline is read only if there is one.
void confirm_definitions(const SearchContext& search, index::FileRef file, const Weights& weights,
                         std::span<RankedChunk> chunks) {
  if (std::ranges::all_of(chunks, [](const RankedChunk& chunk) { return chunk.score[k_definition] == 0; })) return;
  const index::Segment& segment = *search.snapshot.segments[file.segment];
  const index::FileRecord record = search.snapshot.file(file);
  const std::vector<index::Chunk> stored = segment.chunks(record);
  const Document structure = segment.structure(record, false);
  for (RankedChunk& chunk : chunks) {
    if (chunk.score[k_definition] == 0) continue;
    if (stored[chunk.number].section >= structure.sections.size()) throw Corrupt("a chunk names no section");
    const Section& symbol = structure.sections[stored[chunk.number].section];
    chunk.score[k_definition] = definition_signal(search, symbol, weights);
    if (chunk.score[k_definition] > 0) chunk.anchor = symbol.signature;
  }
}

}  // namespace

std::vector<RankedChunk> score_names(const SearchContext& search, const TermMatcher& matcher, DocumentCache& documents,
                                     const std::vector<Candidate>& candidates) {
  const auto boosts = propagate_references(search, documents, candidates);
  std::vector<RankedChunk> ranked;
  for (const Candidate& candidate : candidates) {
    const index::FileRecord record = search.snapshot.file(candidate.file);
    const std::string_view path = search.snapshot.path(candidate.file);
    const Weights weights = search.weights_for(record);
    const float file_name = weights.file_name * file_name_signal(search, matcher, path, record.kind);
    const float folder = weights.folder * folder_signal(search, matcher, path, record.kind);
    for (const ScoredChunk& scored : candidate.chunks) {
      RankedChunk& chunk = ranked.emplace_back(RankedChunk{.file = candidate.file,
                                                           .path = path,
                                                           .number = scored.number,
                                                           .score = scored.breakdown,
                                                           .kind = record.kind,
                                                           .file_length = record.length,
                                                           .role_multiplier = search.role_multiplier(record),
                                                           .diversity_multiplier = weights.diversity,
                                                           .window_weight = weights.window,
                                                           .proximity_weight = weights.proximity});
      chunk.score[k_file_name] = file_name;
      chunk.score[k_folder] = folder;
      chunk.score[k_reference_boost] =
          boosts.contains(candidate.file) ? weights.reference_boost * boosts.at(candidate.file) : 0;
    }
    confirm_definitions(search, candidate.file, weights, std::span(ranked).last(candidate.chunks.size()));
  }
  return ranked;
}

}  // namespace silica::search
