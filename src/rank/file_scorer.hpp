#pragma once

#include <algorithm>

#include "rank/candidates.hpp"
#include "rank/signals.hpp"

namespace silica {

struct TermInFile {
  size_t term;
  std::span<const Posting> postings;
};

/// What one file has of a query.
struct FileMatches {
  std::vector<TermInFile> terms;
  std::span<const Nearness::Unit> near;
};

/// Scores one file after another from their postings. It is the search's inner loop, and so is all in the header.
class FileScorer {
 public:
  explicit FileScorer(const SearchContext& search) : search_(search) {
    for (const QueryTerm& term : search.query.terms) count_phrases(term, phrase_terms_);
  }

  /// The best unit's score; nothing if it is sure to be below `needed`.
  std::optional<float> score(const Segment& segment, const FileBrief& file, const FileMatches& matches,
                             float dense_stand_in, float needed) {
    weights_ = search_.weights_for(file);
    kept_ = search_.kept_by_role(file);
    // Bounds leave phrases and vectors out, and are summed in another order than scores.
    constexpr float k_margin = 0.999F;
    const bool is_bounded = search_.query.phrases.empty() && matches.near.empty() && dense_stand_in == 0;
    needed = is_bounded ? k_margin * needed : 0;
    if (needed > 0 && bound_by_counts(file, matches) < needed) return std::nullopt;

    if (slots_.size() < file.unit_count) slots_.resize(file.unit_count);
    units_.clear();
    file_shares_ = {};
    for (const TermInFile& term : matches.terms) add_term(segment, file, term);
    for (Tally& unit : units_) unit.dense = dense_stand_in * std::min(unit.text, 1.0F);
    for (const Nearness::Unit& near : matches.near) tally(segment, file, near.number).dense = near.share;

    std::array<float, 4> best_texts{};
    for (const Tally& unit : units_) {
      slots_[unit.number] = 0;
      float text = unit.text;
      for (float& best : best_texts) {
        if (text > best) std::swap(text, best);
      }
    }
    file_shares_[k_support] = weights_.support * (best_texts[1] + best_texts[2] + best_texts[3]) / 3;
    const float of_file = file_shares_.total();
    if (std::ranges::all_of(units_, [&](const Tally& unit) { return bound(of_file, unit) < needed; }))
      return std::nullopt;
    float best = 0;
    for (Tally& unit : units_) {
      unit.score = shares_of(unit).total();
      best = std::max(best, unit.score);
    }
    return best;
  }

  std::vector<ScoredUnit> best_units(size_t count) {
    const auto kept = units_.begin() + static_cast<ptrdiff_t>(std::min(count, units_.size()));
    std::ranges::partial_sort(units_, kept, {}, [](const Tally& unit) { return std::pair(-unit.score, unit.number); });
    std::vector<ScoredUnit> best;
    std::transform(units_.begin(), kept, std::back_inserter(best),
                   [&](const Tally& unit) { return ScoredUnit{unit.number, shares_of(unit)}; });
    return best;
  }

 private:
  static float mean(uint64_t sum, uint64_t count) {
    return std::max(1.0F, static_cast<float>(sum) / static_cast<float>(std::max<uint64_t>(count, 1)));
  }

  using PhraseCounts = std::array<uint16_t, k_most_phrases>;

  static void count_phrases(const QueryTerm& term, PhraseCounts& counts) {
    for (size_t phrase = 0; term.phrases.any() && phrase < counts.size(); ++phrase) {
      if (term.phrases[phrase]) ++counts[phrase];
    }
  }

  struct Tally {
    uint32_t number;
    UnitRecord record;
    float text = 0;
    float in_name = 0;  ///< The query's share that is in the unit's name.
    uint32_t name_words = 0;
    float definition = 0;
    float dense = 0;
    PhraseCounts phrase_terms{};
    float score = 0;
  };

  float bound(float of_file, const Tally& unit) const {
    const float of_text = (weights_.text + weights_.window + weights_.early) * unit.text;
    return kept_ * (of_file + of_text + weights_.title * unit.in_name + unit.definition);
  }

  /// The score of a unit of no length that had the file's highest count of each term.
  float bound_by_counts(const FileBrief& file, const FileMatches& matches) const {
    Tally best{};
    float of_file = 0;
    for (const TermInFile& present : matches.terms) {
      uint32_t sum = 0;
      uint32_t most = 0;
      uint32_t names = 0;
      uint32_t most_names = 0;
      for (const auto& [number, counts] : present.postings) {
        const uint32_t count = counts[k_body] + counts[k_comment] + counts[k_scope];
        sum += count;
        most = std::max(most, count);
        names += counts[k_name];
        most_names = std::max<uint32_t>(most_names, counts[k_name]);
      }
      const float plain = std::max({1.0F, weights_.in_comment, weights_.in_scope});
      const auto weighed = [&](uint32_t count, uint32_t in_names) {
        return plain * static_cast<float>(count) + weights_.in_name * static_cast<float>(in_names);
      };
      const auto [in_unit, in_file] = search_.term_weights[file.is_code][present.term];
      best.text += in_unit * saturate(weighed(most, most_names), weights_.unit_k1, weights_.unit_b, 0);
      of_file += file_share(
          file, in_file,
          weighed(sum, names) + weights_.in_path * static_cast<float>(present.postings.front().counts[k_path]));
      if (names == 0) continue;
      best.in_name += in_unit;
      const QueryTerm& term = search_.query.terms[present.term];
      if (!term.identifier.empty())
        best.definition = std::max(best.definition, definition_weight(search_, term, weights_));
    }
    return bound(of_file + weights_.support * best.text, best);
  }

  float file_share(const FileBrief& file, float term_weight, float count) const {
    const Totals::Lane& lane = search_.totals.lanes[file.is_code];
    return weights_.file * term_weight *
           saturate(count, weights_.file_k1, weights_.file_b,
                    static_cast<float>(file.length) / mean(lane.length, lane.files));
  }

  Tally& tally(const Segment& segment, const FileBrief& file, uint32_t number) {
    if (slots_[number] == 0) {
      units_.push_back({number, segment.unit(file.first_unit + number)});
      slots_[number] = static_cast<uint32_t>(units_.size());
    }
    return units_[slots_[number] - 1];
  }

  void add_term(const Segment& segment, const FileBrief& file, const TermInFile& present) {
    const Totals::Lane& lane = search_.totals.lanes[file.is_code];
    const float mean_length = mean(lane.length, lane.units);
    const QueryTerm& term = search_.query.terms[present.term];
    const auto [in_unit, in_file] = search_.term_weights[file.is_code][present.term];

    float file_count = 0;
    for (const auto& [number, counts] : present.postings) {
      Tally& unit = tally(segment, file, number);
      const auto of = [&in_field = counts](Field field) { return static_cast<float>(in_field[field]); };
      const float own = of(k_body) + weights_.in_comment * of(k_comment) + weights_.in_name * of(k_name);
      // Titles above a unit repeat on each of the units below them, so they do not add up over the file.
      file_count += own + weights_.in_path * of(k_path);
      unit.text += in_unit * saturate(own + weights_.in_scope * of(k_scope), weights_.unit_k1, weights_.unit_b,
                                      static_cast<float>(unit.record.length) / mean_length);
      count_phrases(term, unit.phrase_terms);
      if (counts[k_name] == 0) continue;
      unit.in_name += in_unit;
      unit.name_words += term.kind == TokenKind::compound || term.kind == TokenKind::pair ? 0 : counts[k_name];
      if (term.identifier_words == unit.record.name_length && is_symbol(unit.record.kind)) {
        unit.definition = std::max(unit.definition, definition_weight(search_, term, weights_));
      }
    }
    file_shares_[k_whole_file] += file_share(file, in_file, file_count);
  }

  Shares shares_of(const Tally& unit) const {
    Shares shares = file_shares_;
    // The window's score is not known yet, and the unit's stands in for it.
    shares[k_text] = weights_.text * unit.text;
    shares[k_window] = weights_.window * unit.text;
    const float spelt =
        std::min(1.0F, static_cast<float>(unit.name_words) / std::max<float>(unit.record.name_length, 1));
    shares[k_title] = weights_.title * spelt * unit.in_name;
    shares[k_early] = weights_.early * unit.text / (1 + static_cast<float>(unit.number) / 4);
    shares[k_definition] = unit.definition;
    shares[k_dense] = unit.dense;
    for (size_t phrase = 0; phrase < search_.query.phrases.size(); ++phrase) {
      if (unit.phrase_terms[phrase] == phrase_terms_[phrase]) shares[k_phrase] += k_phrase_weight;
    }
    shares.discount(k_role, kept_);
    return shares;
  }

  const SearchContext& search_;
  PhraseCounts phrase_terms_{};
  Weights weights_{};
  Shares file_shares_;
  float kept_ = 1;
  std::vector<uint32_t> slots_;  ///< For each of the file's units, its place in `units_` plus one.
  std::vector<Tally> units_;
};

}  // namespace silica
