#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "index/records.hpp"

namespace silica::index {

using ByteSink = std::function<void(std::string_view)>;

/// Lays a segment out as a stream: first all terms in key order, then all files, then `finish`.
class SegmentWriter {
 public:
  SegmentWriter(uint64_t id, ByteSink sink);

  void add_term(std::string_view key, std::string_view postings);
  /// Fills in the record's offsets and each chunk's file.
  void add_file(FileRecord record, std::string_view path, std::string_view stored_fields,
                std::span<const ChunkRecord> chunks);
  void finish();

 private:
  void write(std::string_view bytes);
  void flush(size_t size);
  void end_part(Part part, std::string_view last_bytes = {});
  void end_terms();

  ByteSink sink_;
  Footer footer_;
  uint64_t written_ = 0;
  std::string buffer_;
  std::string checksums_;

  bool terms_ended_ = false;
  size_t term_count_ = 0;
  std::string last_key_;
  std::string terms_;
  std::string term_blocks_;

  std::vector<uint64_t> path_hashes_;
  std::string paths_;
  std::string files_;
  std::string chunks_;
};

uint32_t block_checksum(std::string_view block, uint64_t segment_id, size_t block_number);

}  // namespace silica::index
