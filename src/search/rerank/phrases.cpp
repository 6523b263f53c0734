#include "search/rerank/phrases.hpp"

#include <algorithm>
#include <set>

namespace silica::search {

namespace {

void credit_phrase(const SearchContext& search, RankedChunk& chunk, size_t phrase, const Phrase::Match& match) {
  chunk.phrases.set(phrase);
  chunk.anchor = match.range;
  chunk.score[k_phrase] += k_phrase_weight * (match.is_literal ? 1 : search.weights[chunk.kind].loose_phrase);
}

/// Reads the best chunks until enough files have the phrases literally. Returns false if it had to give up before that.
bool find_in_chunks(const SearchContext& search, DocumentCache& documents, size_t hits,
                    std::vector<RankedChunk>& chunks) {
  std::ranges::stable_sort(chunks, std::greater(), [](const RankedChunk& chunk) { return chunk.score.total(); });
  std::set<index::FileRef> literal;
  size_t tried = 0;
  for (RankedChunk& chunk : chunks) {
    const float estimate = std::exchange(chunk.score[k_phrase], 0);
    if (estimate == 0 || literal.size() >= hits + k_limits.spare_chunks || ++tried > k_limits.phrase_chunks) continue;
    const LoadedDocument* file = documents.open(chunk.file);
    for (size_t phrase = 0; file != nullptr && phrase < search.query.phrases.size(); ++phrase) {
      if (const auto found = search.query.phrases[phrase].find(file->document.text, file->chunks[chunk.number].range))
        credit_phrase(search, chunk, phrase, *found);
    }
    if (chunk.score[k_phrase] == estimate) literal.insert(chunk.file);
  }
  return tried <= k_limits.phrase_chunks;
}

}  // namespace

CheckedPhrases check_phrases(const SearchContext& search, DocumentCache& documents, const FileFilter& filter,
                             size_t hits, std::vector<RankedChunk> chunks) {
  CheckedPhrases checked{std::move(chunks)};
  if (search.query.phrases.empty()) return checked;
  checked.is_truncated = !find_in_chunks(search, documents, hits, checked.chunks);
  size_t bytes_left = k_limits.phrase_bytes;
  for (size_t phrase = 0; phrase < search.query.phrases.size(); ++phrase) {
    if (std::ranges::any_of(checked.chunks, [&](const RankedChunk& chunk) { return chunk.phrases[phrase]; })) continue;
    const PhrasePresence found = find_phrase_in_files(search, documents, filter, phrase, bytes_left);
    if (found.state == PhrasePresence::State::absent) checked.absent.push_back(search.query.phrases[phrase].text());
    checked.is_truncated |= found.state == PhrasePresence::State::unknown;
    if (found.state != PhrasePresence::State::present) continue;
    for (RankedChunk& chunk : checked.chunks) {
      if (chunk.file == found.file &&
          documents.open(found.file)->chunks[chunk.number].range.overlaps(found.match.range))
        credit_phrase(search, chunk, phrase, found.match);
    }
  }
  return checked;
}

}  // namespace silica::search
