#include "indexer/term_table.hpp"

#include <algorithm>

#include "index/term_key.hpp"
#include "util/hash.hpp"

namespace silica::indexer {

void TermTable::count(std::string_view word, const analysis::Analyzer& analyzer, index::Field field) {
  Term& term = find_or_add(word, analyzer.language_of(word));
  if (!std::exchange(term.in_chunk, true)) in_chunk_.push_back(&term);
  if (term.counts[field] < UINT8_MAX) ++term.counts[field];
}

void TermTable::end_chunk(uint32_t chunk) {
  for (Term* term : in_chunk_) {
    postings_bytes_ -= term->postings.bytes().size();
    term->postings.add(chunk, term->counts);
    postings_bytes_ += term->postings.bytes().size();
    term->counts = {};
    term->in_chunk = false;
  }
  in_chunk_.clear();
}

TermTable::Term& TermTable::find_or_add(std::string_view word, analysis::NaturalLanguage language) {
  const auto hash = static_cast<uint32_t>(hash_bytes(word));
  for (size_t at = hash;; ++at) {
    Slot& slot = slots_[at & (slots_.size() - 1)];
    if (slot.term == 0) {
      terms_.push_back({std::string(word), {}, language});
      slot = {hash, static_cast<uint32_t>(terms_.size())};
      if (2 * terms_.size() > slots_.size()) grow();
      return terms_.back();
    }
    if (slot.hash != hash) continue;
    Term& term = terms_[slot.term - 1];
    if (term.word == word && term.language == language) return term;
  }
}

void TermTable::grow() {
  const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
  for (const Slot slot : old) {
    if (slot.term == 0) continue;
    size_t at = slot.hash;
    while (slots_[at & (slots_.size() - 1)].term != 0) ++at;
    slots_[at & (slots_.size() - 1)] = slot;
  }
}

void TermTable::write(index::SegmentWriter& writer) const {
  std::vector<std::pair<std::string, const Term*>> keyed;
  keyed.reserve(terms_.size());
  for (const Term& term : terms_)
    keyed.emplace_back(index::term_key(term.word, analysis::Analyzer(term.language)), &term);
  std::ranges::sort(keyed, {}, [](const auto& pair) -> const std::string& { return pair.first; });
  for (const auto& [key, term] : keyed) writer.add_term(key, term->postings.bytes());
}

}  // namespace silica::indexer
