#include <cmath>

#include "search/report/signals.hpp"

namespace silica::search {
namespace {

/// Adds what one term gives to the chunks of a file. `spelt` counts the words of each chunk's name that were found.
void add_term(const SearchContext& search, const Report& report, size_t term, PoolFile& file,
              std::span<const index::ChunkRecord> records, std::span<float> spelt) {
  const ReportTerm& weight = report.terms[term];
  const float mean_length = mean_chunk_length(search, file.record.kind);
  for (const auto& [number, counts] : search.terms[term].postings(file.ref)) {
    const float tf = report_tf(counts, static_cast<float>(records[number].length) / mean_length);
    if (tf == 0) continue;
    ReportSignals& signals = file.chunks[number].signals;
    signals.text += weight.in_chunk * tf;
    signals.title += weight.in_title * tf;
    signals.prose += weight.in_prose * tf;
    signals.presence += weight.in_chunk;
    if (counts[index::k_scope] > 0) signals.owner += weight.in_title;
    if (counts[index::k_name] == 0) continue;
    signals.name += weight.in_chunk;
    if (search.query.terms[term].kind != analysis::TokenKind::compound)
      spelt[number] += static_cast<float>(counts[index::k_name]);
  }
}

void score_file_words(const SearchContext& search, const Report& report, PoolFile& file) {
  const auto records = search.snapshot.segments[file.ref.segment]->chunk_records(file.record);
  ReportSignals whole{};
  std::vector<float> spelt(records.size());
  for (size_t term = 0; term < search.terms.size(); ++term) {
    const ReportTerm& weight = report.terms[term];
    const std::span<const index::Posting> postings = search.terms[term].postings(file.ref);
    if (weight.in_chunk == 0 || postings.empty()) continue;
    const float tf = report_file_tf(search, file.record, postings);
    whole.file += weight.in_file * tf;
    whole.file_title += weight.in_title * tf;
    if (postings.front().counts[index::k_path] > 0) whole.path += weight.in_chunk;
    add_term(search, report, term, file, records, spelt);
  }
  for (const PoolChunk& chunk : file.chunks) whole.siblings = std::max(whole.siblings, chunk.signals.text);

  std::map<const Section*, const ReportSignals*> first_chunks;
  for (size_t number = 0; number < records.size(); ++number) {
    ReportSignals& signals = file.chunks[number].signals;
    signals.name *= (1 + std::min(1.0F, spelt[number] / std::max<float>(records[number].name_length, 1))) / 2;
    signals.file = whole.file;
    signals.file_title = whole.file_title;
    signals.path = whole.path;
    signals.siblings = whole.siblings;
    // A long function is several chunks, and only the first has its name.
    const ReportSignals& first = *first_chunks.emplace(file.chunks[number].symbol, &signals).first->second;
    signals.name = first.name;
    signals.owner = first.owner;
  }
}

/// Returns the most that source has of a signal or, if it has none, the most that any chunk has.
float best_of(const Pool& pool, float ReportSignals::* signal) {
  float in_source = 0;
  float anywhere = 1e-6F;
  for (const PoolFile& file : pool.files) {
    for (const PoolChunk& chunk : file.chunks) {
      anywhere = std::max(anywhere, chunk.signals.*signal);
      if (chunk.use == Use::source) in_source = std::max(in_source, chunk.signals.*signal);
    }
  }
  return in_source > 0 ? in_source : anywhere;
}

void divide(Pool& pool, float ReportSignals::* signal, float divisor, float most) {
  for (PoolFile& file : pool.files) {
    for (PoolChunk& chunk : file.chunks) chunk.signals.*signal = std::min(chunk.signals.*signal / divisor, most);
  }
}

}  // namespace

void score_words(const SearchContext& search, const Report& report, Pool& pool) {
  using S = ReportSignals;
  for (PoolFile& file : pool.files) score_file_words(search, report, file);
  // A test or a document may match the whole report far better than any source, and then deserves to win. A lead in one
  // of the narrow signals says little, as tests have long names.
  const float best_text = best_of(pool, &S::text);
  for (const auto signal : {&S::text, &S::prose}) divide(pool, signal, best_text, HUGE_VALF);
  divide(pool, &S::presence, best_of(pool, &S::presence), HUGE_VALF);
  for (const auto signal : {&S::title, &S::name, &S::owner, &S::file, &S::file_title, &S::path, &S::siblings})
    divide(pool, signal, best_of(pool, signal), 1);
}

void score_vectors(const index::Similarities& similarities, float strength, Pool& pool) {
  constexpr size_t k_nearest = 100;
  std::vector<float> nearest;
  for (const PoolFile& file : pool.files) {
    if (file.use == Use::source) std::ranges::copy(similarities.of(file.ref), std::back_inserter(nearest));
  }
  std::ranges::sort(nearest, std::greater());
  if (nearest.empty() || nearest.front() <= 0) return;
  const float floor = nearest.size() > k_nearest ? std::min(nearest[k_nearest], nearest.front() - 1e-3F) : 0;
  for (PoolFile& file : pool.files) {
    const std::span<const float> cosines = similarities.of(file.ref);
    for (size_t number = 0; number < file.chunks.size(); ++number) {
      ReportSignals& signals = file.chunks[number].signals;
      // A file whose vectors are not made yet must not sink for that.
      const float nearness = cosines.empty() ? signals.text / 2 : (cosines[number] - floor) / (nearest.front() - floor);
      signals.dense = strength * std::clamp(nearness, 0.0F, 1.0F);
    }
  }
}

}  // namespace silica::search
