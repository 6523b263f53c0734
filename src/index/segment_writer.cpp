#include "index/segment_writer.hpp"

#include <bit>

#include "util/bytes.hpp"
#include "util/hash.hpp"
#include "util/strings.hpp"

namespace silica::index {
namespace {

uint32_t narrow(uint64_t offset) {
  if (offset > UINT32_MAX) throw Error(ErrorCode::io_error, "a segment would pass 4 GiB; lower the file limits");
  return static_cast<uint32_t>(offset);
}

/// A hash table with open addressing, at most half full. A slot is a file's number plus one.
std::string path_slots(const std::vector<uint64_t>& hashes) {
  std::vector<uint32_t> slots(std::bit_ceil(2 * hashes.size() + 1));
  for (uint32_t file = 0; file < hashes.size(); ++file) {
    size_t slot = hashes[file];
    while (slots[slot % slots.size()] != 0) ++slot;
    slots[slot % slots.size()] = file + 1;
  }
  return {reinterpret_cast<const char*>(slots.data()), slots.size() * sizeof(uint32_t)};
}

}  // namespace

uint32_t block_checksum(std::string_view block, uint64_t segment_id, size_t block_number) {
  return static_cast<uint32_t>(hash_bytes(block, segment_id + block_number));
}

SegmentWriter::SegmentWriter(uint64_t id, ByteSink sink) : sink_(std::move(sink)), footer_{k_segment_magic, id} {}

void SegmentWriter::add_term(std::string_view key, std::string_view postings) {
  if (term_count_++ % k_terms_per_block == 0) {
    term_blocks_ += bytes_of(narrow(terms_.size()));
    put_varint(terms_, written_);
    last_key_.clear();
  }
  const size_t shared = common_prefix_length(last_key_, key);
  put_varint(terms_, shared);
  put_string(terms_, key.substr(shared));
  put_varint(terms_, postings.size());
  last_key_ = key;
  write(postings);
}

void SegmentWriter::end_terms() {
  if (std::exchange(terms_ended_, true)) return;
  end_part(k_postings);
  end_part(k_terms, terms_);
  end_part(k_term_blocks, term_blocks_);
}

void SegmentWriter::add_file(FileRecord record, std::string_view path, std::string_view stored_fields,
                             std::span<const ChunkRecord> chunks) {
  end_terms();
  record.path_offset = narrow(paths_.size());
  record.path_size = narrow(path.size());
  record.stored_fields_offset = narrow(written_ - footer_.part_ends[k_term_blocks]);
  record.stored_fields_size = narrow(stored_fields.size());
  record.first_chunk = narrow(chunks_.size() / sizeof(ChunkRecord));
  record.chunk_count = narrow(chunks.size());
  for (ChunkRecord chunk : chunks) {
    chunk.file = narrow(path_hashes_.size());
    chunks_ += bytes_of(chunk);
  }
  path_hashes_.push_back(hash_bytes(path));
  paths_ += path;
  files_ += bytes_of(record);
  footer_.stats.add(record);
  write(stored_fields);
}

void SegmentWriter::finish() {
  end_terms();
  end_part(k_stored_fields);
  end_part(k_paths, paths_);
  end_part(k_path_slots, path_slots(path_hashes_));
  end_part(k_files, files_);
  end_part(k_chunks, chunks_);
  flush(buffer_.size());
  sink_(checksums_ + append_checksum(std::string(bytes_of(footer_))));
}

void SegmentWriter::end_part(Part part, std::string_view last_bytes) {
  write(last_bytes);
  footer_.part_ends[part] = written_;
}

void SegmentWriter::write(std::string_view bytes) {
  constexpr size_t k_buffered = 32 * k_checksum_block;
  written_ += bytes.size();
  buffer_ += bytes;
  if (buffer_.size() >= k_buffered) flush(buffer_.size() - buffer_.size() % k_checksum_block);
}

void SegmentWriter::flush(size_t size) {
  const std::string_view bytes(buffer_.data(), size);
  for (size_t at = 0; at < size; at += k_checksum_block) {
    const size_t number = checksums_.size() / sizeof(uint32_t);
    checksums_ += bytes_of(block_checksum(bytes.substr(at, k_checksum_block), footer_.id, number));
  }
  sink_(bytes);
  buffer_.erase(0, size);
}

}  // namespace silica::index
