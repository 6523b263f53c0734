#pragma once

#include <algorithm>

#include "search/rerank/signals.hpp"
#include "search/retrieve/candidates.hpp"

// Upper bounds let retrieval skip the files that cannot be among the best. docs/architecture.md says why that is safe.
namespace silica::search {

struct TermInFile {
  size_t term;
  std::span<const index::Posting> postings;
};

/// What one file has of a query.
struct FileMatches {
  std::vector<TermInFile> terms;
  std::span<const DenseCandidates::Chunk> nearest;
};

inline float mean_of(uint64_t sum, uint64_t count) {
  return std::max(1.0F, static_cast<float>(sum) / static_cast<float>(std::max<uint64_t>(count, 1)));
}

/// Returns what one term adds to `k_whole_file` if the file has it `count` times.
inline float file_term_score(const SearchContext& search, const Weights& weights, const index::FileNorms& file,
                             float term_weight, float count) {
  const index::CorpusStats::KindStats& kind = search.stats.by_kind[file.kind];
  return weights.file * term_weight *
         bm25_tf(count, weights.file_k1, weights.file_b,
                 static_cast<float>(file.length) / mean_of(kind.length, kind.files));
}

/// These are the parts of a chunk's score that differ from one chunk of a file to the next.
struct ChunkEvidence {
  float text = 0;
  float in_name = 0;  ///< This is the share of the query that is in the chunk's name.
  float definition = 0;
};

/// Returns the most that a chunk can score before its role counts. `of_file` is what all of the file's chunks earn.
inline float chunk_bound(const Weights& weights, float of_file, const ChunkEvidence& chunk) {
  const float of_text = (weights.text + weights.window + weights.position_prior) * chunk.text;
  return of_file + of_text + weights.title * chunk.in_name + chunk.definition;
}

/// Returns the same for any chunk of the file: the bound of one that had no length, and the highest count of each term.
inline float file_bound(const SearchContext& search, const Weights& weights, const index::FileNorms& file,
                        const FileMatches& matches) {
  ChunkEvidence best;
  float of_file = 0;
  for (const TermInFile& present : matches.terms) {
    uint32_t sum = 0;
    uint32_t most = 0;
    uint32_t names = 0;
    uint32_t most_names = 0;
    for (const auto& [number, counts] : present.postings) {
      const uint32_t count = counts[index::k_body] + counts[index::k_comment] + counts[index::k_scope];
      sum += count;
      most = std::max(most, count);
      names += counts[index::k_name];
      most_names = std::max<uint32_t>(most_names, counts[index::k_name]);
    }
    const float plain = std::max({1.0F, weights.in_comment, weights.in_scope});
    const auto weighed = [&](uint32_t count, uint32_t in_names) {
      return plain * static_cast<float>(count) + weights.in_name * static_cast<float>(in_names);
    };
    const auto [in_chunk, in_file] = search.term_weights[file.kind][present.term];
    best.text += in_chunk * bm25_tf(weighed(most, most_names), weights.chunk_k1, weights.chunk_b, 0);
    of_file += file_term_score(
        search, weights, file, in_file,
        weighed(sum, names) + weights.in_path * static_cast<float>(present.postings.front().counts[index::k_path]));
    if (names == 0) continue;
    best.in_name += in_chunk;
    const QueryTerm& term = search.query.terms[present.term];
    if (!term.identifier.empty()) best.definition = std::max(best.definition, definition_weight(search, term, weights));
  }
  return chunk_bound(weights, of_file + weights.siblings * best.text, best);
}

}  // namespace silica::search
