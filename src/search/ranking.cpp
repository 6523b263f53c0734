#include "search/ranking.hpp"

#include <algorithm>
#include <set>

#include "search/report/report_ranking.hpp"
#include "search/rerank/names.hpp"
#include "search/rerank/penalties.hpp"
#include "search/rerank/phrases.hpp"
#include "search/selection.hpp"
#include "search/suggestions.hpp"

namespace silica::search {

namespace {

CandidateRequest candidate_request(const Query& query, const RankOptions& options) {
  if (!query.phrases.empty()) return {options.filter, options.hits + k_limits.phrase_chunks, k_limits.phrase_chunks};
  // A wide window takes in its chunk's neighbours, which then give no hit of their own.
  const size_t chunks_per_hit = 1 + options.width / k_limits.width_per_neighbour;
  return {options.filter, options.hits + k_limits.spare_files,
          options.hits_per_file * chunks_per_hit + k_limits.spare_chunks_per_file};
}

WindowSource window_source(const SearchContext& search, const TermMatcher& matcher, DocumentCache& documents,
                           size_t width) {
  return [&, width](const RankedChunk& chunk, const std::vector<Range>& taken) -> std::optional<Window> {
    const LoadedDocument* file = documents.open(chunk.file);
    if (file == nullptr) return std::nullopt;
    return best_window({matcher, search.weights[chunk.kind], search.term_weights[chunk.kind], search.query.bigrams},
                       {*file, chunk.number, width, chunk.anchor, taken});
  };
}

std::span<const float> cosines_of(const index::Similarities* similarities, index::FileRef file) {
  return similarities != nullptr ? similarities->of(file) : std::span<const float>();
}

RankedHit describe_hit(const SearchContext& search, const LoadedDocument& file, const ReadChunk& chunk,
                       const index::Similarities* similarities) {
  RankedHit hit{&file,
                chunk.file,
                chunk.number,
                chunk.score.total(),
                {},
                coverage_of_hit(search, file, chunk),
                chunk.window.range};
  for (size_t signal = 0; signal < k_signal_count; ++signal)
    hit.parts.emplace_back(k_signal_names[signal], chunk.score.parts[signal]);
  for (const Occurrence& occurrence : chunk.window.occurrences) hit.marks.push_back(occurrence.range);
  hit.cosine = cosine_of(similarities, chunk.file, chunk.number);
  return hit;
}

/// Each file stands where its best chunk does. A hit that came from the reserve brings its file in last.
std::vector<RankedFile> rank_files(const SearchContext& search, DocumentCache& documents,
                                   const index::Similarities* similarities, std::vector<ReadChunk> read,
                                   const std::vector<ReadChunk>& hits) {
  read.insert(read.end(), hits.begin(), hits.end());
  std::vector<RankedFile> files;
  std::set<index::FileRef> seen;
  for (const ReadChunk& chunk : read) {
    if (!seen.insert(chunk.file).second) continue;
    files.push_back({std::string(chunk.path), chunk.score.total(),
                     coverage_of_file(search, documents, chunk.file, read), nearest_cosine(similarities, chunk.file)});
  }
  return files;
}

std::map<std::string, std::vector<std::string>> suggest_words(const SearchContext& search) {
  std::map<std::string, std::vector<std::string>> suggestions;
  size_t corrected = 0;
  for (const TermPostings& postings : search.terms) {
    const QueryTerm& term = postings.term();
    if (!postings.is_absent() || term.surface_forms.empty() || ++corrected > k_limits.corrected_terms) continue;
    std::vector<std::string> words = nearest_words(search.snapshot, term.folded);
    if (!words.empty()) suggestions[term.surface_forms.front()] = std::move(words);
  }
  return suggestions;
}

}  // namespace

TermMatcher matcher_for(const SearchContext& search) {
  std::vector<std::span<const std::string>> variants;
  variants.reserve(search.terms.size());
  for (const TermPostings& term : search.terms) variants.emplace_back(term.variants());
  return TermMatcher(variants);
}

std::optional<float> cosine_of(const index::Similarities* similarities, index::FileRef file, uint32_t chunk) {
  const std::span<const float> cosines = cosines_of(similarities, file);
  return !cosines.empty() && cosines[chunk] != 0 ? std::optional(cosines[chunk]) : std::nullopt;
}

std::optional<float> nearest_cosine(const index::Similarities* similarities, index::FileRef file) {
  std::optional<float> nearest;
  for (const float cosine : cosines_of(similarities, file)) {
    if (cosine != 0) nearest = std::max(nearest.value_or(-1), cosine);
  }
  return nearest;
}

Ranking rank(const index::Snapshot& snapshot, DocumentCache& documents, std::string_view query,
             const index::Similarities* similarities, const RankOptions& options) {
  if (snapshot.stats().by_kind[index::ContentKind::code].files > 0 && is_report(query)) {
    if (auto ranking = rank_report(snapshot, documents, query, similarities, options)) return *std::move(ranking);
  }
  const SearchContext search(snapshot, query, options.weights);
  const TermMatcher matcher = matcher_for(search);
  const WindowSource window_for = window_source(search, matcher, documents, options.width);
  const HitLimits limits{options.hits, options.hits_per_file};

  const DenseCandidates dense = similarities != nullptr
                                    ? DenseCandidates(search, *similarities, options.model_is_static, options.filter)
                                    : DenseCandidates();
  Candidates candidates = find_candidates(search, dense, candidate_request(search.query, options));
  throw_if_stopped(options.stop);
  std::vector<RankedChunk> named = score_names(search, matcher, documents, candidates.best);
  CheckedPhrases checked = check_phrases(search, documents, options.filter, options.hits, std::move(named));
  throw_if_stopped(options.stop);
  Shortlist shortlist = read_best_chunks(apply_penalties(std::move(checked.chunks)), limits, window_for,
                                         threads_for(search.stats.chunks()));
  const std::vector<ReadChunk> hits = select_hits(shortlist, limits, window_for);

  Ranking ranking{.files = rank_files(search, documents, similarities, std::move(shortlist.read), hits),
                  .matched_files = std::move(candidates.matched_files),
                  .absent = absent_words(search),
                  .suggestions = suggest_words(search),
                  .absent_phrases = std::move(checked.absent),
                  .phrases_truncated = checked.is_truncated};
  for (const ReadChunk& hit : hits)
    ranking.hits.push_back(describe_hit(search, *documents.open(hit.file), hit, similarities));
  if (options.filter) ranking.absent_in_scope = words_only_elsewhere(search, options.filter);
  return ranking;
}

}  // namespace silica::search
