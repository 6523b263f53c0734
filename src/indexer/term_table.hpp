#pragma once

#include <deque>
#include <string>
#include <vector>

#include "analysis/analyzer.hpp"
#include "index/postings.hpp"
#include "index/segment_writer.hpp"

namespace silica::indexer {

/// Gathers the postings of a segment in memory, chunk by chunk. Words are stemmed only when it is written, once each.
class TermTable {
 public:
  /// Counts a folded word in the current chunk.
  void count(std::string_view word, const analysis::Analyzer& analyzer, index::Field field);
  void end_chunk(uint32_t chunk);

  size_t memory() const { return terms_.size() * sizeof(Term) + 2 * postings_bytes_ + slots_.size() * sizeof(Slot); }
  void write(index::SegmentWriter& writer) const;

 private:
  struct Term {
    std::string word;
    index::PostingsWriter postings;
    analysis::NaturalLanguage language;
    index::FieldCounts counts{};
    bool in_chunk = false;
  };
  struct Slot {
    uint32_t hash = 0;
    uint32_t term = 0;  ///< This is the term's number plus one, or 0 in an empty slot.
  };

  Term& find_or_add(std::string_view word, analysis::NaturalLanguage language);
  void grow();

  std::deque<Term> terms_;
  std::vector<Slot> slots_ = std::vector<Slot>(1024);
  std::vector<Term*> in_chunk_;
  size_t postings_bytes_ = 0;
};

}  // namespace silica::indexer
