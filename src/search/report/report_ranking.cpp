#include "search/report/report_ranking.hpp"

#include "search/report/report_hits.hpp"
#include "search/report/signals.hpp"
#include "search/report/understanding.hpp"
#include "util/strings.hpp"

namespace silica::search {
namespace {

/// This many more chunks than hits are read for their wording.
constexpr size_t k_spare_read_chunks = 70;

void sort_entries(const ReportWeights& weights, std::vector<PoolEntry>& entries) {
  for (PoolEntry& entry : entries)
    entry.score = (entry.chunk->use == Use::source ? 1 : weights.role) * weights.sum_of(entry.chunk->signals);
  // The pool is in order of path, so equal scores never depend on how the index was built.
  std::ranges::stable_sort(entries, std::greater(), &PoolEntry::score);
}

/// Returns how much better than any code a document must match for the report to be about the documents. Among real
/// issues, few have a document that matches twice as well.
float lead_needed(const SearchContext& search, const Report& report) {
  if (report.words[k_code_part] + report.words[k_trace_part] + report.words[k_error_part] > report.words[k_prose_part])
    return 3;
  const auto& by_kind = search.stats.by_kind;
  const bool is_mostly_notes = by_kind[index::ContentKind::prose].files > 2 * by_kind[index::ContentKind::code].files;
  if (is_mostly_notes) return 0.8F;
  if (report.words[k_template_part] > 0) return 3;
  return report.is_one_line() ? 1.5F : 2;
}

bool is_about_documents(const SearchContext& search, const Report& report, const Pool& pool) {
  constexpr float k_change_log_share = 0.6F;
  float code = 0;
  float prose = 0;
  for (const PoolFile& file : pool.files) {
    for (const PoolChunk& chunk : file.chunks) {
      float& best = file.record.kind == index::ContentKind::code ? code : prose;
      const bool is_change_log = file.record.kind == index::ContentKind::prose && file.use != Use::document;
      best = std::max(best, chunk.signals.text * (is_change_log ? k_change_log_share : 1));
    }
  }
  return prose >= lead_needed(search, report) * code;
}

std::vector<PoolEntry> ranked_entries(const SearchContext& search, const Report& report, DocumentCache& documents,
                                      const RankOptions& options, Pool& pool) {
  std::vector<PoolEntry> entries;
  for (PoolFile& file : pool.files) {
    for (PoolChunk& chunk : file.chunks) {
      const ReportSignals& signals = chunk.signals;
      if (signals.text + signals.frame + signals.line_named + signals.dense > 0) entries.push_back({&file, &chunk});
    }
  }
  sort_entries(options.report_weights, entries);
  score_wording(search, report, documents,
                std::span(entries).first(std::min(entries.size(), options.hits + k_spare_read_chunks)));
  sort_entries(options.report_weights, entries);
  return entries;
}

std::vector<RankedFile> best_files(const SearchContext& search, DocumentCache& documents,
                                   const std::vector<PoolEntry>& entries, const index::Similarities* similarities) {
  std::vector<RankedFile> files;
  std::set<const PoolFile*> listed;
  for (const PoolEntry& entry : entries) {
    if (!listed.insert(entry.file).second) continue;
    files.push_back({std::string(entry.file->path), k_report_scale * entry.score,
                     coverage_of_file(search, documents, entry.file->ref, {}),
                     nearest_cosine(similarities, entry.file->ref)});
  }
  return files;
}

}  // namespace

std::optional<Ranking> rank_report(const index::Snapshot& snapshot, DocumentCache& documents, std::string_view text,
                                   const index::Similarities* similarities, const RankOptions& options) {
  const SearchContext search(snapshot, text, options.weights, Quotes::punctuation);
  const Report report(text, search);
  const size_t least_files = (options.hits - 1) / options.report_hits_per_file + 1;
  Pool pool = gather_pool(search, report, {options.filter, least_files, similarities});
  throw_if_stopped(options.stop);
  score_words(search, report, pool);
  if (is_about_documents(search, report, pool)) return std::nullopt;
  if (similarities != nullptr) {
    const Weights& of_code = options.weights[index::ContentKind::code];
    score_vectors(*similarities, options.model_is_static ? of_code.dense_static / of_code.dense : 1, pool);
  }
  score_mentions(report, pool);
  score_votes(pool);
  const std::vector<PoolEntry> entries = ranked_entries(search, report, documents, options, pool);
  throw_if_stopped(options.stop);

  Ranking ranking{.hits = select_report_hits({search, report, documents, similarities, options}, entries),
                  .files = best_files(search, documents, entries, similarities),
                  .matched_files = std::move(pool.matched_files),
                  .absent = absent_words(search),
                  .understood = describe_report(search, report, pool)};
  if (options.filter) ranking.absent_in_scope = words_only_elsewhere(search, options.filter);
  return ranking;
}

}  // namespace silica::search
