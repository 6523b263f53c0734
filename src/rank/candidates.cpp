#include "rank/candidates.hpp"

#include <algorithm>

#include "rank/signals.hpp"

namespace silica {
namespace {

float mean(uint64_t sum, uint64_t count) {
  return std::max(1.0F, static_cast<float>(sum) / static_cast<float>(std::max<uint64_t>(count, 1)));
}

struct TermInFile {
  size_t term;
  std::span<const Posting> postings;
};

/// What one file has of a query.
struct FileMatches {
  std::vector<TermInFile> terms;
  std::span<const Nearness::Unit> near;
};

/// Steps through the files that hold any term or have a near unit, in order.
class FileMerger {
 public:
  FileMerger(const std::vector<TermMatches>& terms, const Nearness& nearness)
      : terms_(terms), positions_(terms.size()), near_(nearness.units()) {}

  std::optional<FileRef> next(FileMatches& matches) {
    std::optional<FileRef> least;
    if (!near_.empty()) least = near_.front().file;
    for (size_t i = 0; i < terms_.size(); ++i) {
      if (const auto* at = current(i); at != nullptr && (!least || at->file < *least)) least = at->file;
    }
    matches.near = {near_.begin(),
                    std::ranges::find_if(near_, [&](const Nearness::Unit& unit) { return unit.file != least; })};
    near_ = near_.subspan(matches.near.size());
    matches.terms.clear();
    for (size_t i = 0; i < terms_.size(); ++i) {
      const auto* at = current(i);
      if (at == nullptr || at->file != least) continue;
      matches.terms.push_back({i, terms_[i].postings(*at)});
      ++positions_[i];
    }
    return least;
  }

 private:
  const TermMatches::InFile* current(size_t i) const {
    return positions_[i] < terms_[i].files().size() ? &terms_[i].files()[positions_[i]] : nullptr;
  }

  const std::vector<TermMatches>& terms_;
  std::vector<size_t> positions_;
  std::span<const Nearness::Unit> near_;
};

class FileScorer {
 public:
  explicit FileScorer(const SearchContext& search) : search_(search) {
    for (const QueryTerm& term : search.query.terms) count_phrases(term, phrase_terms_);
  }

  /// Returns the best unit's score.
  float score(const Segment& segment, const FileRecord& file, const FileMatches& matches, float dense_stand_in) {
    weights_ = search_.weights_for(file);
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
    kept_ = search_.kept_by_role(file);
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

  Tally& tally(const Segment& segment, const FileRecord& file, uint32_t number) {
    if (slots_[number] == 0) {
      units_.push_back({number, segment.unit(file.first_unit + number)});
      slots_[number] = static_cast<uint32_t>(units_.size());
    }
    return units_[slots_[number] - 1];
  }

  void add_term(const Segment& segment, const FileRecord& file, const TermInFile& present) {
    const Totals::Lane& lane = search_.totals.lanes[file.is_code];
    const float mean_length = mean(lane.length, lane.units);
    const QueryTerm& term = search_.query.terms[present.term];
    const auto [in_unit, in_file] = search_.term_weights[file.is_code][present.term];

    float file_count = 0;
    for (const auto& [number, counts] : present.postings) {
      Tally& unit = tally(segment, file, number);
      const auto of = [&counts = counts](Field field) { return static_cast<float>(counts[field]); };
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
    const float relative_length = static_cast<float>(file.length) / mean(lane.length, lane.files);
    file_shares_[k_whole_file] +=
        weights_.file * in_file * saturate(file_count, weights_.file_k1, weights_.file_b, relative_length);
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

}  // namespace

Candidates find_candidates(const SearchContext& search, const Nearness& nearness, const FileFilter& admits,
                           size_t file_count, size_t units_per_file) {
  const Snapshot& snapshot = search.snapshot;
  const auto is_better = [&](const Candidate& a, const Candidate& b) {
    return a.score != b.score ? a.score > b.score : snapshot.path(a.file) < snapshot.path(b.file);
  };
  const auto is_written = [&](const TermInFile& present) { return !search.query.terms[present.term].is_joined; };
  Candidates result;
  std::vector<Candidate>& heap = result.best;  // The worst is on top.
  FileMerger merger(search.terms, nearness);
  FileScorer scorer(search);
  FileMatches matches;
  while (const auto ref = merger.next(matches)) {
    // Words run together only help to rank: a hit must hold something that the query has, or be near it.
    if ((admits && !admits(*ref)) || (matches.near.empty() && std::ranges::none_of(matches.terms, is_written)))
      continue;
    result.matched_files.push_back(*ref);
    const Segment& segment = *snapshot.segments[ref->segment];
    const FileRecord file = segment.file(ref->file);
    const float score = scorer.score(segment, file, matches, nearness.stand_in(*ref, file));
    if (heap.size() == file_count && score < heap.front().score) continue;
    heap.push_back({*ref, score, scorer.best_units(units_per_file)});
    std::ranges::push_heap(heap, is_better);
    if (heap.size() > file_count) {
      std::ranges::pop_heap(heap, is_better);
      heap.pop_back();
    }
  }
  std::ranges::sort_heap(heap, is_better);
  return result;
}

}  // namespace silica
