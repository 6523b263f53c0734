#pragma once

#include <string>

#include "index/postings.hpp"
#include "index/segment.hpp"

namespace silica::index {

/// Steps through a segment's dictionary in key order.
class TermCursor {
 public:
  /// Starts at the first key that is not less than `from`.
  explicit TermCursor(const Segment& segment, std::string_view from = {});

  bool valid() const { return valid_; }
  void next();
  const std::string& key() const { return key_; }
  std::string_view postings_bytes() const { return segment_->read(k_postings, postings_offset_, postings_size_); }
  PostingsReader postings() const { return PostingsReader(postings_bytes()); }
  /// The size in bytes tells roughly how common the term is, without reading its postings.
  uint64_t postings_size() const { return postings_size_; }

 private:
  ByteReader block_reader(size_t block) const;

  const Segment* segment_;
  size_t block_count_;
  size_t next_block_ = 0;
  ByteReader reader_;
  std::string key_;
  uint64_t postings_offset_ = 0;
  uint64_t postings_size_ = 0;
  bool valid_ = true;
};

}  // namespace silica::index
