#include "search/coverage.hpp"

#include <algorithm>

namespace silica::search {

namespace {

/// `phrases` are those that the text holds.
TermCoverage coverage_of(const std::vector<TermPostings>& terms, const auto& contains_term, PhraseSet phrases = {}) {
  TermCoverage term_coverage;
  double all = 0;
  for (uint32_t term = 0; term < terms.size(); ++term) {
    const std::vector<std::string>& surface_forms = terms[term].term().surface_forms;
    if (surface_forms.empty()) continue;
    all += terms[term].chunk_idf();
    if (!contains_term(term)) continue;
    const PhraseSet quoted_in = terms[term].term().phrases;
    term_coverage.coverage +=
        terms[term].chunk_idf() * (quoted_in.any() && (quoted_in & phrases).none() ? k_scattered_phrase : 1);
    term_coverage.terms.insert(term_coverage.terms.end(), surface_forms.begin(), surface_forms.end());
  }
  if (all > 0) term_coverage.coverage /= all;
  std::ranges::sort(term_coverage.terms);
  return term_coverage;
}

/// A passage's second window does not show the phrase that its first did, and a window may show its neighbour's.
PhraseSet phrases_shown(const Query& query, const LoadedDocument& file, const ReadChunk& chunk) {
  PhraseSet shown = chunk.score[k_phrase] > 0 ? chunk.phrases : PhraseSet();
  const Range range = file.document.is_code ? file.chunks[chunk.number].range : chunk.window.range;
  for (size_t phrase = 0; phrase < query.phrases.size(); ++phrase) {
    if (!shown[phrase]) shown[phrase] = query.phrases[phrase].find(file.document.text, range).has_value();
  }
  return shown;
}

}  // namespace

TermCoverage coverage_of_hit(const SearchContext& search, const LoadedDocument& file, const ReadChunk& hit) {
  const auto contains_term = [&](uint32_t term) {
    const auto postings = search.terms[term].postings(hit.file);
    const auto own = std::ranges::lower_bound(postings, hit.number, {}, &index::Posting::chunk);
    const bool in_chunk = own != postings.end() && own->chunk == hit.number;
    const bool in_titles = in_chunk && own->counts[index::k_name] + own->counts[index::k_scope] > 0;
    const bool in_path = !postings.empty() && postings.front().counts[index::k_path] > 0;
    const bool in_window = std::ranges::count(hit.window.occurrences, term, &Occurrence::term) > 0;
    return in_window || in_titles || in_path || (in_chunk && file.document.is_code);
  };
  return coverage_of(search.terms, contains_term, phrases_shown(search.query, file, hit));
}

TermCoverage coverage_of_file(const SearchContext& search, DocumentCache& documents, index::FileRef file,
                              const std::vector<ReadChunk>& read) {
  PhraseSet phrases;
  for (const ReadChunk& chunk : read) {
    if (chunk.file == file && !search.query.phrases.empty())
      phrases |= chunk.phrases | phrases_shown(search.query, *documents.open(file), chunk);
  }
  return coverage_of(search.terms, [&](uint32_t term) { return !search.terms[term].postings(file).empty(); }, phrases);
}

std::vector<std::string> absent_words(const SearchContext& search) {
  return coverage_of(search.terms, [&](uint32_t term) { return search.terms[term].is_absent(); }).terms;
}

std::vector<std::string> words_only_elsewhere(const SearchContext& search, const FileFilter& filter) {
  const auto is_only_elsewhere = [&](uint32_t term) {
    const TermPostings& postings = search.terms[term];
    return !postings.is_absent() && std::ranges::none_of(postings.files(), filter, &TermPostings::InFile::file);
  };
  return coverage_of(search.terms, is_only_elsewhere).terms;
}

}  // namespace silica::search
