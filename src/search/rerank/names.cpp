#include "search/rerank/names.hpp"

#include "search/rerank/reference_boost.hpp"
#include "search/rerank/signals.hpp"
#include "util/strings.hpp"

namespace silica::search {

namespace {

/// Replaces each estimate of `k_definition` by the real signal. The file's outline is read only if there is one.
void confirm_definitions(const SearchContext& search, index::FileRef file, const Weights& weights,
                         std::span<RankedChunk> chunks) {
  if (std::ranges::all_of(chunks, [](const RankedChunk& chunk) { return chunk.score[k_definition] == 0; })) return;
  const index::Segment& segment = *search.snapshot.segments[file.segment];
  const index::FileRecord record = search.snapshot.file(file);
  const std::vector<index::Chunk> stored = segment.chunks(record);
  const Document structure = segment.structure(record, false);
  for (RankedChunk& chunk : chunks) {
    if (chunk.score[k_definition] == 0) continue;
    if (stored[chunk.number].section >= structure.sections.size()) throw Corrupt("a chunk names no section");
    const Section& symbol = structure.sections[stored[chunk.number].section];
    chunk.score[k_definition] = definition_signal(search, symbol, weights);
    if (chunk.score[k_definition] > 0) chunk.anchor = symbol.signature;
  }
}

/// Returns the identifier of several words that a query is about, if it has hardly any other words.
const TermPostings* asked_identifier(const SearchContext& search) {
  constexpr ptrdiff_t k_most_other_words = 2;
  const auto is_other = [](const TermOccurrence& word) {
    return word.kind != analysis::TokenKind::compound && word.kind != analysis::TokenKind::subword;
  };
  if (!search.query.phrases.empty() || std::ranges::count_if(search.query.words, is_other) > k_most_other_words)
    return nullptr;
  const TermPostings* rarest = nullptr;
  for (const TermPostings& postings : search.terms) {
    const QueryTerm& term = postings.term();
    // `GitHub` and `QuerySet` are also ordinary nouns, and in a sentence its other words matter as much.
    const bool is_noun = !search.query.is_single_identifier && !contains(term.identifier, '_') &&
                         !term.identifier.empty() && is_upper(term.identifier.front());
    if (term.kind != analysis::TokenKind::compound || term.is_joined || postings.is_absent() || is_noun) continue;
    if (rarest == nullptr || postings.chunk_count() < rarest->chunk_count()) rarest = &postings;
  }
  return rarest;
}

void mark_partial_matches(const SearchContext& search, std::span<RankedChunk> chunks) {
  const TermPostings* identifier = asked_identifier(search);
  if (identifier == nullptr) return;
  const auto is_exact = [&](const RankedChunk& chunk) {
    const std::span<const index::Posting> postings = identifier->postings(chunk.file);
    const bool is_in_path = !postings.empty() && postings.front().counts[index::k_path] > 0;
    return is_in_path || chunk.score[k_definition] > 0 ||
           std::ranges::binary_search(postings, chunk.number, {}, &index::Posting::chunk);
  };
  const auto is_exact_code = [&](const RankedChunk& chunk) {
    return chunk.kind == index::ContentKind::code && is_exact(chunk);
  };
  if (std::ranges::none_of(chunks, is_exact_code)) return;
  for (RankedChunk& chunk : chunks) chunk.is_partial = !is_exact(chunk);
}

}  // namespace

std::vector<RankedChunk> score_names(const SearchContext& search, const TermMatcher& matcher, DocumentCache& documents,
                                     const std::vector<Candidate>& candidates) {
  const auto boosts = propagate_references(search, documents, candidates);
  std::vector<RankedChunk> ranked;
  for (const Candidate& candidate : candidates) {
    const index::FileRecord record = search.snapshot.file(candidate.file);
    const std::string_view path = search.snapshot.path(candidate.file);
    const Weights weights = search.weights_for(record);
    const float file_name = weights.file_name * file_name_signal(search, matcher, path, record.kind);
    const float folder = weights.folder * folder_signal(search, matcher, path, record.kind);
    for (const ScoredChunk& scored : candidate.chunks) {
      RankedChunk& chunk = ranked.emplace_back(RankedChunk{.file = candidate.file,
                                                           .path = path,
                                                           .number = scored.number,
                                                           .score = scored.breakdown,
                                                           .kind = record.kind,
                                                           .file_length = record.length,
                                                           .role_multiplier = search.role_multiplier(record),
                                                           .diversity_multiplier = weights.diversity,
                                                           .window_weight = weights.window,
                                                           .proximity_weight = weights.proximity});
      chunk.score[k_file_name] = file_name;
      chunk.score[k_folder] = folder;
      chunk.score[k_reference_boost] =
          boosts.contains(candidate.file) ? weights.reference_boost * boosts.at(candidate.file) : 0;
    }
    confirm_definitions(search, candidate.file, weights, std::span(ranked).last(candidate.chunks.size()));
  }
  mark_partial_matches(search, ranked);
  return ranked;
}

}  // namespace silica::search
