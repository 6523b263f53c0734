#include "search/retrieve/candidates.hpp"

#include <algorithm>

#include "search/retrieve/file_scorer.hpp"
#include "util/threads.hpp"

namespace silica::search {
namespace {

/// Steps through the files that hold any term or have a near chunk, in order.
class DisjunctionIterator {
 public:
  /// It covers the files from `first` up to, but without, `end`.
  DisjunctionIterator(const std::vector<TermPostings>& terms, const DenseCandidates& dense, index::FileRef first,
                      index::FileRef end)
      : terms_(terms),
        rests_(terms.size()),
        heads_(terms.size()),
        present_(terms.size()),
        nearest_(between(dense.chunks(), first, end)) {
    for (size_t i = 0; i < terms.size(); ++i) {
      rests_[i] = between(std::span(terms[i].files()), first, end);
      heads_[i] = head_of(rests_[i]);
    }
  }

  std::optional<index::FileRef> next(FileMatches& matches) {
    // These loops have no branches, because which terms a file has cannot be predicted.
    uint64_t least = nearest_.empty() ? k_no_file : key_of(nearest_.front().file);
    for (const uint64_t head : heads_) least = std::min(least, head);
    if (least == k_no_file) return std::nullopt;
    size_t count = 0;
    for (size_t i = 0; i < heads_.size(); ++i) {
      present_[count] = i;
      count += heads_[i] == least ? 1 : 0;
    }
    matches.terms.resize(count);
    for (size_t place = 0; place < count; ++place) {
      const size_t i = present_[place];
      matches.terms[place] = {i, terms_[i].postings(rests_[i].front())};
      rests_[i] = rests_[i].subspan(1);
      heads_[i] = head_of(rests_[i]);
    }
    matches.nearest = {nearest_.begin(), std::ranges::find_if(nearest_, [&](const DenseCandidates::Chunk& chunk) {
                         return key_of(chunk.file) != least;
                       })};
    nearest_ = nearest_.subspan(matches.nearest.size());
    return index::FileRef{static_cast<uint32_t>(least >> 32), static_cast<uint32_t>(least)};
  }

 private:
  static constexpr uint64_t k_no_file = UINT64_MAX;

  static uint64_t key_of(index::FileRef ref) { return uint64_t{ref.segment} << 32 | ref.file; }
  static uint64_t head_of(std::span<const TermPostings::InFile> rest) {
    return rest.empty() ? k_no_file : key_of(rest.front().file);
  }

  template <class Item>
  static std::span<const Item> between(std::span<const Item> items, index::FileRef first, index::FileRef end) {
    return {std::ranges::lower_bound(items, first, {}, &Item::file),
            std::ranges::lower_bound(items, end, {}, &Item::file)};
  }

  const std::vector<TermPostings>& terms_;
  std::vector<std::span<const TermPostings::InFile>> rests_;
  std::vector<uint64_t> heads_;
  std::vector<size_t> present_;
  std::span<const DenseCandidates::Chunk> nearest_;
};

struct IsBetter {
  const index::Snapshot& snapshot;

  bool operator()(const Candidate& a, const Candidate& b) const {
    return a.score != b.score ? a.score > b.score : snapshot.path(a.file) < snapshot.path(b.file);
  }
};

/// Scores one stretch of files. The `best` of the result are in no order.
Candidates candidates_among(DisjunctionIterator merger, const SearchContext& search, const DenseCandidates& dense,
                            const CandidateRequest& request) {
  const index::Snapshot& snapshot = search.snapshot;
  const auto is_written = [&](const TermInFile& present) { return !search.query.terms[present.term].is_joined; };
  Candidates result;
  std::vector<Candidate>& heap = result.best;  // The worst is on top.
  std::vector<std::span<const index::FileNorms>> norms(snapshot.segments.size());
  FileScorer scorer(search);
  FileMatches matches;
  while (const auto ref = merger.next(matches)) {
    // Words run together only help to rank: a hit must hold something that the query has, or be near it.
    if ((request.filter && !request.filter(*ref)) ||
        (matches.nearest.empty() && std::ranges::none_of(matches.terms, is_written)))
      continue;
    result.matched_files.push_back(*ref);
    const index::Segment& segment = *snapshot.segments[ref->segment];
    if (norms[ref->segment].empty()) norms[ref->segment] = segment.norms();
    const index::FileNorms& file = norms[ref->segment][ref->file];
    const float needed = heap.size() == request.files ? heap.front().score : 0;
    const auto score =
        scorer.score(segment, file, matches, dense.imputed_score(*ref, file), request.exhaustive ? 0 : needed);
    if (!score || *score < needed) continue;
    heap.push_back({*ref, *score, scorer.best_chunks(request.chunks_per_file)});
    std::ranges::push_heap(heap, IsBetter{snapshot});
    if (heap.size() > request.files) {
      std::ranges::pop_heap(heap, IsBetter{snapshot});
      heap.pop_back();
    }
  }
  return result;
}

/// Returns the borders that cut the files into stretches of about equal work, including the start and the end.
std::vector<index::FileRef> partition_points(const SearchContext& search, bool exhaustive) {
  std::vector<index::FileRef> borders(1);
  size_t postings = 0;
  for (const TermPostings& term : search.terms) postings += term.chunk_count();
  const size_t parts = exhaustive ? 1 : threads_for(postings);
  for (size_t part = 1; part < parts; ++part) {
    const TermPostings& commonest = *std::ranges::max_element(search.terms, {}, &TermPostings::chunk_count);
    borders.push_back(std::ranges::lower_bound(commonest.files(), commonest.chunk_count() * part / parts, {},
                                               &TermPostings::InFile::end)
                          ->file);
  }
  borders.push_back({UINT32_MAX, 0});
  return borders;
}

}  // namespace

Candidates find_candidates(const SearchContext& search, const DenseCandidates& dense, const CandidateRequest& request) {
  const std::vector<index::FileRef> borders = partition_points(search, request.exhaustive);
  std::vector<Candidates> parts(borders.size() - 1);
  for_each_index(parts.size(), parts.size(), [&](size_t i) {
    parts[i] =
        candidates_among(DisjunctionIterator(search.terms, dense, borders[i], borders[i + 1]), search, dense, request);
  });
  Candidates all = std::move(parts.front());
  for (Candidates& part : std::span(parts).subspan(1)) {
    std::ranges::move(part.best, std::back_inserter(all.best));
    all.matched_files.insert(all.matched_files.end(), part.matched_files.begin(), part.matched_files.end());
  }
  std::ranges::sort(all.best, IsBetter{search.snapshot});
  all.best.resize(std::min(all.best.size(), request.files));
  return all;
}

}  // namespace silica::search
