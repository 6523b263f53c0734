#include "index/term_cursor.hpp"

namespace silica::index {

TermCursor::TermCursor(const Segment& segment, std::string_view from)
    : segment_(&segment), block_count_(segment.part_size(k_term_blocks) / sizeof(uint32_t)) {
  // This finds the last block whose first key is not above `from`.
  for (size_t end = block_count_; end - next_block_ > 1;) {
    const size_t middle = next_block_ + (end - next_block_) / 2;
    ByteReader reader = block_reader(middle);
    reader.varint();
    reader.varint();
    (reader.string() <= from ? next_block_ : end) = middle;
  }
  do {
    next();
  } while (valid_ && key_ < from);
}

ByteReader TermCursor::block_reader(size_t block) const {
  const auto begin = segment_->element<uint32_t>(k_term_blocks, block);
  const uint64_t end =
      block + 1 < block_count_ ? segment_->element<uint32_t>(k_term_blocks, block + 1) : segment_->part_size(k_terms);
  return ByteReader(segment_->read(k_terms, begin, end - begin));
}

void TermCursor::next() {
  postings_offset_ += postings_size_;
  if (reader_.done()) {
    valid_ = next_block_ < block_count_;
    if (!valid_) return;
    reader_ = block_reader(next_block_++);
    postings_offset_ = reader_.varint();
  }
  key_.resize(reader_.below(key_.size() + 1));
  key_ += reader_.string();
  postings_size_ = reader_.varint();
}

}  // namespace silica::index
