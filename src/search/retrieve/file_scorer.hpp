#pragma once

#include <algorithm>

#include "search/rerank/signals.hpp"
#include "search/retrieve/candidates.hpp"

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

/// Scores one file after another from their postings. It is the search's inner loop, and so is all in the header.
class FileScorer {
 public:
  explicit FileScorer(const SearchContext& search) : search_(search) {
    for (const QueryTerm& term : search.query.terms) count_phrases(term, phrase_terms_);
  }

  /// The best chunk's score; nothing if it is sure to be below `needed`.
  std::optional<float> score(const index::Segment& segment, const index::FileNorms& file, const FileMatches& matches,
                             float imputed_dense, float needed) {
    weights_ = search_.weights_for(file);
    role_multiplier_ = search_.role_multiplier(file);
    // Bounds leave phrases and vectors out, and are summed in another order than scores.
    constexpr float k_margin = 0.999F;
    const bool is_bounded = search_.query.phrases.empty() && matches.nearest.empty() && imputed_dense == 0;
    needed = is_bounded ? k_margin * needed : 0;
    if (needed > 0 && bound_by_counts(file, matches) < needed) return std::nullopt;

    if (slots_.size() < file.chunk_count) slots_.resize(file.chunk_count);
    chunks_.clear();
    file_breakdown_ = {};
    for (const TermInFile& term : matches.terms) add_term(segment, file, term);
    for (Tally& chunk : chunks_) chunk.dense = imputed_dense * std::min(chunk.text, 1.0F);
    for (const DenseCandidates::Chunk& nearest : matches.nearest)
      tally(segment, file, nearest.number).dense = nearest.dense_score;

    std::array<float, 4> best_texts{};
    for (const Tally& chunk : chunks_) {
      slots_[chunk.number] = 0;
      float text = chunk.text;
      for (float& best : best_texts) {
        if (text > best) std::swap(text, best);
      }
    }
    file_breakdown_[k_siblings] = weights_.siblings * (best_texts[1] + best_texts[2] + best_texts[3]) / 3;
    const float of_file = file_breakdown_.total();
    if (std::ranges::all_of(chunks_, [&](const Tally& chunk) { return bound(of_file, chunk) < needed; }))
      return std::nullopt;
    float best = 0;
    for (Tally& chunk : chunks_) {
      chunk.score = breakdown_of(chunk).total();
      best = std::max(best, chunk.score);
    }
    return best;
  }

  std::vector<ScoredChunk> best_chunks(size_t count) {
    const auto kept = chunks_.begin() + static_cast<ptrdiff_t>(std::min(count, chunks_.size()));
    std::ranges::partial_sort(chunks_, kept, {},
                              [](const Tally& chunk) { return std::pair(-chunk.score, chunk.number); });
    std::vector<ScoredChunk> best;
    std::transform(chunks_.begin(), kept, std::back_inserter(best),
                   [&](const Tally& chunk) { return ScoredChunk{chunk.number, breakdown_of(chunk)}; });
    return best;
  }

 private:
  static float mean(uint64_t sum, uint64_t count) {
    return std::max(1.0F, static_cast<float>(sum) / static_cast<float>(std::max<uint64_t>(count, 1)));
  }

  using PhraseCounts = std::array<uint16_t, k_max_phrases>;

  static void count_phrases(const QueryTerm& term, PhraseCounts& counts) {
    for (size_t phrase = 0; term.phrases.any() && phrase < counts.size(); ++phrase) {
      if (term.phrases[phrase]) ++counts[phrase];
    }
  }

  struct Tally {
    uint32_t number;
    index::ChunkRecord record;
    float text = 0;
    float in_name = 0;  ///< The query's share that is in the chunk's name.
    uint32_t name_words = 0;
    float definition = 0;
    float dense = 0;
    PhraseCounts phrase_terms{};
    float score = 0;
  };

  float bound(float of_file, const Tally& chunk) const {
    const float of_text = (weights_.text + weights_.window + weights_.position_prior) * chunk.text;
    return role_multiplier_ * (of_file + of_text + weights_.title * chunk.in_name + chunk.definition);
  }

  /// The score of a chunk of no length that had the file's highest count of each term.
  float bound_by_counts(const index::FileNorms& file, const FileMatches& matches) const {
    Tally best{};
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
      const float plain = std::max({1.0F, weights_.in_comment, weights_.in_scope});
      const auto weighed = [&](uint32_t count, uint32_t in_names) {
        return plain * static_cast<float>(count) + weights_.in_name * static_cast<float>(in_names);
      };
      const auto [in_chunk, in_file] = search_.term_weights[file.kind][present.term];
      best.text += in_chunk * bm25_tf(weighed(most, most_names), weights_.chunk_k1, weights_.chunk_b, 0);
      of_file += file_share(
          file, in_file,
          weighed(sum, names) + weights_.in_path * static_cast<float>(present.postings.front().counts[index::k_path]));
      if (names == 0) continue;
      best.in_name += in_chunk;
      const QueryTerm& term = search_.query.terms[present.term];
      if (!term.identifier.empty())
        best.definition = std::max(best.definition, definition_weight(search_, term, weights_));
    }
    return bound(of_file + weights_.siblings * best.text, best);
  }

  float file_share(const index::FileNorms& file, float term_weight, float count) const {
    const index::CorpusStats::KindStats& kind = search_.stats.by_kind[file.kind];
    return weights_.file * term_weight *
           bm25_tf(count, weights_.file_k1, weights_.file_b,
                   static_cast<float>(file.length) / mean(kind.length, kind.files));
  }

  Tally& tally(const index::Segment& segment, const index::FileNorms& file, uint32_t number) {
    if (slots_[number] == 0) {
      chunks_.push_back({number, segment.chunk(file.first_chunk + number)});
      slots_[number] = static_cast<uint32_t>(chunks_.size());
    }
    return chunks_[slots_[number] - 1];
  }

  void add_term(const index::Segment& segment, const index::FileNorms& file, const TermInFile& present) {
    const index::CorpusStats::KindStats& kind = search_.stats.by_kind[file.kind];
    const float mean_length = mean(kind.length, kind.chunks);
    const QueryTerm& term = search_.query.terms[present.term];
    const auto [in_chunk, in_file] = search_.term_weights[file.kind][present.term];

    float file_count = 0;
    for (const auto& [number, counts] : present.postings) {
      Tally& chunk = tally(segment, file, number);
      const auto of = [&in_field = counts](index::Field field) { return static_cast<float>(in_field[field]); };
      const float own =
          of(index::k_body) + weights_.in_comment * of(index::k_comment) + weights_.in_name * of(index::k_name);
      // Titles above a chunk repeat on each of the chunks below them, so they do not add up over the file.
      file_count += own + weights_.in_path * of(index::k_path);
      chunk.text += in_chunk * bm25_tf(own + weights_.in_scope * of(index::k_scope), weights_.chunk_k1,
                                       weights_.chunk_b, static_cast<float>(chunk.record.length) / mean_length);
      count_phrases(term, chunk.phrase_terms);
      if (counts[index::k_name] == 0) continue;
      chunk.in_name += in_chunk;
      chunk.name_words += term.kind == analysis::TokenKind::compound || term.kind == analysis::TokenKind::bigram
                              ? 0
                              : counts[index::k_name];
      if (term.identifier_words == chunk.record.name_length && is_symbol(chunk.record.kind)) {
        chunk.definition = std::max(chunk.definition, definition_weight(search_, term, weights_));
      }
    }
    file_breakdown_[k_whole_file] += file_share(file, in_file, file_count);
  }

  ScoreBreakdown breakdown_of(const Tally& chunk) const {
    ScoreBreakdown breakdown = file_breakdown_;
    // The window's score is not known yet, and the chunk's stands in for it.
    breakdown[k_text] = weights_.text * chunk.text;
    breakdown[k_window] = weights_.window * chunk.text;
    const float spelt =
        std::min(1.0F, static_cast<float>(chunk.name_words) / std::max<float>(chunk.record.name_length, 1));
    breakdown[k_title] = weights_.title * spelt * chunk.in_name;
    breakdown[k_position_prior] =
        weights_.position_prior * chunk.text / (1 + static_cast<float>(chunk.number) / weights_.position_decay);
    breakdown[k_definition] = chunk.definition;
    breakdown[k_dense] = chunk.dense;
    for (size_t phrase = 0; phrase < search_.query.phrases.size(); ++phrase) {
      if (chunk.phrase_terms[phrase] == phrase_terms_[phrase]) breakdown[k_phrase] += k_phrase_weight;
    }
    breakdown.discount(k_role, role_multiplier_);
    return breakdown;
  }

  const SearchContext& search_;
  PhraseCounts phrase_terms_{};
  Weights weights_{};
  ScoreBreakdown file_breakdown_;
  float role_multiplier_ = 1;
  std::vector<uint32_t> slots_;  ///< For each of the file's chunks, its place in `chunks_` plus one.
  std::vector<Tally> chunks_;
};

}  // namespace silica::search
