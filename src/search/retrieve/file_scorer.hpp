#pragma once

#include <algorithm>

#include "search/retrieve/score_bounds.hpp"

namespace silica::search {

/// Scores one file after another from their postings. It is the search's inner loop, and so is all in the header.
class FileScorer {
 public:
  explicit FileScorer(const SearchContext& search) : search_(search) {
    for (const QueryTerm& term : search.query.terms) count_phrases(term, phrase_terms_);
  }

  /// Returns the best chunk's score, or nothing if that is sure to be below `needed`.
  std::optional<float> score(const index::Segment& segment, const index::FileNorms& file, const FileMatches& matches,
                             float imputed_dense, float needed) {
    weights_ = search_.weights_for(file);
    role_multiplier_ = search_.role_multiplier(file);
    // Bounds leave phrases and vectors out, and are summed in another order than scores.
    constexpr float k_margin = 0.999F;
    const bool is_bounded = search_.query.phrases.empty() && matches.nearest.empty() && imputed_dense == 0;
    needed = is_bounded ? k_margin * needed : 0;
    if (needed > 0 && role_multiplier_ * file_bound(search_, weights_, file, matches) < needed) return std::nullopt;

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
    if (std::ranges::all_of(chunks_, [&](const Tally& chunk) {
          return role_multiplier_ * chunk_bound(weights_, of_file, chunk) < needed;
        }))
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
  using PhraseCounts = std::array<uint16_t, k_max_phrases>;

  static void count_phrases(const QueryTerm& term, PhraseCounts& counts) {
    for (size_t phrase = 0; term.phrases.any() && phrase < counts.size(); ++phrase) {
      if (term.phrases[phrase]) ++counts[phrase];
    }
  }

  struct Tally : ChunkEvidence {
    uint32_t number;
    index::ChunkRecord record;
    uint32_t name_words = 0;
    float dense = 0;
    PhraseCounts phrase_terms{};
    float score = 0;
  };

  Tally& tally(const index::Segment& segment, const index::FileNorms& file, uint32_t number) {
    if (slots_[number] == 0) {
      chunks_.push_back({{}, number, segment.chunk(file.first_chunk + number)});
      slots_[number] = static_cast<uint32_t>(chunks_.size());
    }
    return chunks_[slots_[number] - 1];
  }

  void add_term(const index::Segment& segment, const index::FileNorms& file, const TermInFile& present) {
    const index::CorpusStats::KindStats& kind = search_.stats.by_kind[file.kind];
    const float mean_length = mean_of(kind.length, kind.chunks);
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
    file_breakdown_[k_whole_file] += file_term_score(search_, weights_, file, in_file, file_count);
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
