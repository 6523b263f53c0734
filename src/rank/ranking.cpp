#include "rank/ranking.hpp"

#include <algorithm>
#include <map>

#include "text/sentences.hpp"

namespace silica {
namespace {

Evidence evidence_of(const std::vector<TermMatches>& terms, const auto& holds) {
  Evidence evidence;
  double all = 0;
  for (const TermMatches& term : terms) {
    const std::vector<std::string>& spellings = term.term().spellings;
    if (spellings.empty()) continue;
    all += term.unit_idf();
    if (!holds(term)) continue;
    evidence.coverage += term.unit_idf();
    evidence.terms.insert(evidence.terms.end(), spellings.begin(), spellings.end());
  }
  if (all > 0) evidence.coverage /= all;
  std::ranges::sort(evidence.terms);
  return evidence;
}

/// A unit holds the words of its text, its titles and its file's path.
bool unit_holds(std::span<const Posting> in_file, uint32_t unit) {
  return !in_file.empty() &&
         (in_file.front().counts[k_path] > 0 || std::ranges::binary_search(in_file, unit, {}, &Posting::unit));
}

void add_window(const std::vector<TermMatches>& terms, const TermSpotter& spotter, size_t width, RankedHit& hit) {
  const Document& document = hit.file->document;
  const Range range = hit.file->units[hit.unit].range;
  const std::vector<Range> pieces = (document.is_code ? split_lines : split_sentences)(document.text, range, width);
  const std::vector<Occurrence> occurrences = spotter.find(document.text, range);
  hit.window =
      pieces.empty() ? Range{range.begin, range.begin} : best_window(document.text, pieces, occurrences, terms, width);
  for (const Occurrence& occurrence : occurrences) {
    if (occurrence.range.begin >= hit.window.begin && occurrence.range.end <= hit.window.end)
      hit.marks.push_back(occurrence.range);
  }
}

}  // namespace

Ranking rank(const Snapshot& snapshot, Texts& texts, std::string_view query, const RankOptions& options) {
  const Totals totals = snapshot.totals();
  std::vector<TermMatches> terms;
  for (QueryTerm& term : parse_query(query, totals)) terms.emplace_back(snapshot, totals, std::move(term));
  const Candidates candidates = find_candidates(snapshot, terms, options.admits, options.hits, options.hits_per_file);

  Ranking ranking{.matched_files = candidates.matched_files};
  std::map<const OpenFile*, FileRef> refs;
  for (const Candidate& candidate : candidates.best) {
    const OpenFile* file = texts.open(candidate.file);
    if (file == nullptr) continue;
    refs[file] = candidate.file;
    const auto holds = [&](const TermMatches& term) { return !term.postings(candidate.file).empty(); };
    ranking.files.push_back({file, candidate.score(), evidence_of(terms, holds)});
    for (const ScoredUnit& unit : candidate.units) ranking.hits.push_back({file, unit.number, unit.score});
  }
  std::ranges::stable_sort(ranking.hits, std::greater(), &RankedHit::score);
  ranking.hits = select_hits(std::move(ranking.hits), options);

  const TermSpotter spotter(terms);
  for (RankedHit& hit : ranking.hits) {
    hit.evidence = evidence_of(
        terms, [&](const TermMatches& term) { return unit_holds(term.postings(refs[hit.file]), hit.unit); });
    add_window(terms, spotter, options.width, hit);
  }
  ranking.absent = evidence_of(terms, std::mem_fn(&TermMatches::is_absent)).terms;
  if (options.admits) {
    ranking.absent_in_scope =
        evidence_of(terms, [&](const TermMatches& term) {
          return !term.is_absent() && std::ranges::none_of(term.files(), options.admits, &TermMatches::InFile::file);
        }).terms;
  }
  return ranking;
}

std::vector<RankedHit> select_hits(std::vector<RankedHit> hits, const RankOptions& options) {
  std::vector<RankedHit> selected;
  std::map<const OpenFile*, std::vector<Range>> taken;
  for (RankedHit& hit : hits) {
    if (selected.size() == options.hits) break;
    std::vector<Range>& windows = taken[hit.file];
    const auto overlaps = [&](Range window) { return window.overlaps(hit.window); };
    if (windows.size() == options.hits_per_file || std::ranges::any_of(windows, overlaps)) continue;
    windows.push_back(hit.window);
    selected.push_back(std::move(hit));
  }
  return selected;
}

}  // namespace silica
