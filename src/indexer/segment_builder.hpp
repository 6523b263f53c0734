#pragma once

#include <string>
#include <vector>

#include "indexer/chunker.hpp"
#include "indexer/term_table.hpp"

namespace silica::indexer {

/// Turns documents into a segment, in memory.
class SegmentBuilder {
 public:
  /// `record` needs only its `file_stat`, hash and status. A file that is not indexed comes as an empty document whose
  /// note is the reason, so that it is not read again until it changes.
  void add(const std::string& path, index::FileRecord record, const Document& document);

  bool empty() const { return files_.empty(); }
  size_t memory() const { return terms_.memory() + files_memory_; }
  void write(uint64_t id, const index::ByteSink& sink) const;

 private:
  struct File {
    index::FileRecord record;
    std::string path;
    std::string stored_fields;
    std::vector<index::ChunkRecord> chunks;
  };

  void count_symbols_without_chunks(const Document& document, const std::vector<index::Chunk>& chunks);
  void count_lookups(const Document& document);
  void count_tags_and_properties(const Document& note);
  size_t count_words(std::string_view text, index::Field field);
  size_t count_text(const Document& document, Range range);
  size_t count_titles(const Document& document, uint32_t section, bool is_first_chunk);

  analysis::Analyzer analyzer_;  ///< It belongs to the document that is being added.
  bool has_omitted_ = false;     ///< That document has words that give no term.
  bool has_cut_ = false;
  TermTable terms_;
  std::vector<File> files_;
  uint32_t chunk_count_ = 0;
  size_t files_memory_ = 0;
};

}  // namespace silica::indexer
