#include "rank/candidates.hpp"

#include <algorithm>

#include "rank/weights.hpp"

namespace silica {
namespace {

float mean(uint64_t sum, uint64_t count) {
  return std::max(1.0F, static_cast<float>(sum) / static_cast<float>(std::max<uint64_t>(count, 1)));
}

struct TermInFile {
  const TermMatches* term;
  std::span<const Posting> postings;
};

/// Steps through the files that hold any term, in order.
class FileMerger {
 public:
  explicit FileMerger(const std::vector<TermMatches>& terms) : terms_(terms), positions_(terms.size()) {}

  std::optional<FileRef> next(std::vector<TermInFile>& present) {
    std::optional<FileRef> least;
    for (size_t i = 0; i < terms_.size(); ++i) {
      if (const auto* at = current(i); at != nullptr && (!least || at->file < *least)) least = at->file;
    }
    present.clear();
    for (size_t i = 0; i < terms_.size(); ++i) {
      const auto* at = current(i);
      if (at == nullptr || at->file != least) continue;
      present.push_back({&terms_[i], terms_[i].postings(*at)});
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
};

class FileScorer {
 public:
  explicit FileScorer(const Totals& totals) : totals_(totals) {}

  /// The units that hold a term, in no order.
  std::vector<ScoredUnit>& score(const Segment& segment, const FileRecord& file, const std::vector<TermInFile>& terms) {
    const LaneWeights& weights = k_lane_weights[file.is_code];
    const Totals::Lane& lane = totals_.lanes[file.is_code];
    const float relative_length = static_cast<float>(file.length) / mean(lane.length, lane.files);
    const float mean_unit_length = mean(lane.length, lane.units);
    if (slots_.size() < file.unit_count) slots_.resize(file.unit_count);
    units_.clear();

    float file_score = 0;
    for (const auto& [term, postings] : terms) {
      float in_file = 0;
      for (const Posting& posting : postings) {
        float count = 0;
        for (size_t field = 0; field < k_field_count; ++field) count += weights.fields[field] * posting.counts[field];
        // Titles above a unit repeat on each of the units below them, so they do not add up over the file.
        in_file += count - weights.fields[k_scope] * posting.counts[k_scope];
        count -= weights.fields[k_path] * posting.counts[k_path];
        const float length = segment.unit(file.first_unit + posting.unit).length;
        unit(posting.unit).score += term->unit_idf() * weights.unit.saturate(count, length / mean_unit_length);
      }
      file_score += term->file_idf() * weights.file.saturate(in_file, relative_length);
    }
    for (ScoredUnit& each : units_) {
      slots_[each.number] = 0;
      each.score += weights.file_share * (file_score - each.score);
    }
    return units_;
  }

 private:
  ScoredUnit& unit(uint32_t number) {
    if (slots_[number] == 0) {
      units_.push_back({number});
      slots_[number] = static_cast<uint32_t>(units_.size());
    }
    return units_[slots_[number] - 1];
  }

  Totals totals_;
  std::vector<uint32_t> slots_;  ///< For each of the file's units, its place in `units_` plus one.
  std::vector<ScoredUnit> units_;
};

}  // namespace

Candidates find_candidates(const Snapshot& snapshot, const std::vector<TermMatches>& terms, const FileFilter& admits,
                           size_t file_count, size_t units_per_file) {
  const auto is_better = [&](const Candidate& a, const Candidate& b) {
    return a.score() != b.score() ? a.score() > b.score() : snapshot.path(a.file) < snapshot.path(b.file);
  };
  Candidates result;
  std::vector<Candidate>& heap = result.best;  // The worst is on top.
  FileMerger merger(terms);
  FileScorer scorer(snapshot.totals());
  std::vector<TermInFile> present;
  while (const auto ref = merger.next(present)) {
    if (admits && !admits(*ref)) continue;
    result.matched_files.push_back(*ref);
    const Segment& segment = *snapshot.segments[ref->segment];
    std::vector<ScoredUnit>& units = scorer.score(segment, segment.file(ref->file), present);
    if (heap.size() == file_count && std::ranges::max(units, {}, &ScoredUnit::score).score < heap.front().score())
      continue;

    const auto kept = units.begin() + static_cast<ptrdiff_t>(std::min(units_per_file, units.size()));
    std::ranges::partial_sort(units, kept, {},
                              [](const ScoredUnit& unit) { return std::pair(-unit.score, unit.number); });
    heap.push_back({*ref, {units.begin(), kept}});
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
