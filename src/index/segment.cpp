#include "index/segment.hpp"

#include <algorithm>

#include "index/segment_writer.hpp"

namespace silica::index {

Segment::Segment(const InputFile& file, uint64_t id)
    : mapping_(file.native(), file.file_stat().size), bytes_(mapping_.bytes()), file_stat_(file.file_stat()) {
  read_footer(id);
}

Segment::Segment(std::string bytes, uint64_t id) : owned_(std::move(bytes)), bytes_(owned_) {
  read_footer(id);
}

void Segment::read_footer(uint64_t id) {
  constexpr size_t k_footer_size = sizeof(Footer) + sizeof(uint64_t);
  if (bytes_.size() < k_footer_size) throw Corrupt("a segment is cut off");
  footer_ = ByteReader(verify_checksum(bytes_.substr(bytes_.size() - k_footer_size))).record<Footer>();
  const uint64_t body = footer_.part_ends.back();
  const uint64_t blocks = (body + k_checksum_block - 1) / k_checksum_block;
  if (footer_.magic != k_segment_magic || footer_.id != id || !std::ranges::is_sorted(footer_.part_ends) ||
      body > bytes_.size() || body + blocks * sizeof(uint32_t) + k_footer_size != bytes_.size()) {
    throw Corrupt("a segment's footer does not fit its file");
  }
  checked_ = std::vector<std::atomic<bool>>(blocks);
}

void Segment::check_block(size_t block) const {
  const uint64_t body = footer_.part_ends.back();
  const auto stored = ByteReader(bytes_.substr(body + block * sizeof(uint32_t))).record<uint32_t>();
  const std::string_view content = bytes_.substr(0, body).substr(block * k_checksum_block, k_checksum_block);
  if (stored != block_checksum(content, footer_.id, block)) throw Corrupt("a block of a segment fails its checksum");
  checked_[block].store(true, std::memory_order_relaxed);
}

void Segment::verify() const {
  for (size_t block = 0; block < checked_.size(); ++block) check_block(block);
}

FileRecord Segment::file(uint32_t number) const {
  const auto record = element<FileRecord>(k_files, number);
  if (static_cast<size_t>(record.status) >= k_file_status_count || record.kind > ContentKind::code ||
      static_cast<size_t>(record.role) >= k_file_role_count ||
      static_cast<size_t>(record.language) >= analysis::k_language_count ||
      uint64_t{record.first_chunk} + record.chunk_count > chunk_count()) {
    throw Corrupt("a file's record is out of range");
  }
  return record;
}

std::span<const FileNorms> Segment::norms() const {
  const std::scoped_lock lock(norms_mutex_);
  if (!norms_.empty()) return norms_;
  std::vector<FileNorms> made;
  made.reserve(file_count());
  for (uint32_t number = 0, next_chunk = 0; number < file_count(); ++number) {
    if (made.emplace_back(file(number)).first_chunk != next_chunk) throw Corrupt("a file's units are out of place");
    next_chunk += made.back().chunk_count;
  }
  return norms_ = std::move(made);
}

std::vector<ChunkRecord> Segment::chunk_records(const FileRecord& file) const {
  std::vector<ChunkRecord> records(file.chunk_count);
  for (uint32_t i = 0; i < file.chunk_count; ++i) records[i] = chunk(file.first_chunk + i);
  return records;
}

std::optional<uint32_t> Segment::find_file(std::string_view wanted, uint64_t path_hash) const {
  const uint64_t slots = part_size(k_path_slots) / sizeof(uint32_t);
  for (uint64_t probe = 0; probe < slots; ++probe) {
    const auto slot = element<uint32_t>(k_path_slots, (path_hash + probe) & (slots - 1));
    if (slot == 0) break;
    if (path(element<FileRecord>(k_files, slot - 1)) == wanted) return slot - 1;
  }
  return std::nullopt;
}

std::vector<Chunk> Segment::chunks(const FileRecord& file) const {
  ByteReader reader(ByteReader(stored_fields(file)).string());
  std::vector<Chunk> decoded = take_chunks(reader);
  if (decoded.size() != file.chunk_count) throw Corrupt("a file's units do not match its record");
  return decoded;
}

Document Segment::structure(const FileRecord& file, bool whole) const {
  ByteReader reader(stored_fields(file));
  reader.string();
  Document document;
  take_structure(reader, document, whole);
  return document;
}

StructureView Segment::structure_view(const FileRecord& file) const {
  ByteReader reader(stored_fields(file));
  reader.string();
  return view_structure(reader);
}

std::string encode_stored_fields(const std::vector<Chunk>& chunks, const Document& document) {
  std::string encoded_chunks;
  put_chunks(encoded_chunks, chunks);
  std::string stored_fields;
  put_string(stored_fields, encoded_chunks);
  put_structure(stored_fields, document);
  return stored_fields;
}

}  // namespace silica::index
