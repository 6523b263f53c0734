#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <mutex>
#include <span>
#include "document/codec.hpp"
#include "index/chunk.hpp"
#include "index/records.hpp"
#include "util/bytes.hpp"

namespace silica::index {

/// One immutable piece of the index, mapped from its file or held in memory. Opening reads only the footer; a block's
/// checksum is checked when it is first used, so any call may throw Corrupt. It can be read from several threads.
class Segment {
 public:
  Segment(const InputFile& file, uint64_t id);
  Segment(std::string bytes, uint64_t id);

  uint64_t id() const { return footer_.id; }
  uint64_t size() const { return bytes_.size(); }
  /// This describes the segment's file as it was when it was mapped.
  const FileStat& file_stat() const { return file_stat_; }
  const CorpusStats& stats() const { return footer_.stats; }
  uint32_t file_count() const { return static_cast<uint32_t>(part_size(k_files) / sizeof(FileRecord)); }
  uint32_t chunk_count() const { return static_cast<uint32_t>(part_size(k_chunks) / sizeof(ChunkRecord)); }

  FileRecord file(uint32_t number) const;
  /// Returns the norms of all files, whose chunks follow each other without a gap. They are made on first use.
  std::span<const FileNorms> norms() const;
  ChunkRecord chunk(uint32_t number) const { return element<ChunkRecord>(k_chunks, number); }
  std::vector<ChunkRecord> chunk_records(const FileRecord& file) const;
  std::string_view path(const FileRecord& file) const { return read(k_paths, file.path_offset, file.path_size); }
  std::optional<uint32_t> find_file(std::string_view path, uint64_t path_hash) const;

  std::string_view stored_fields(const FileRecord& file) const {
    return read(k_stored_fields, file.stored_fields_offset, file.stored_fields_size);
  }
  std::vector<Chunk> chunks(const FileRecord& file) const;
  /// Returns the document without its text and comments. Its `note` is the reason of a file that is not indexed.
  Document structure(const FileRecord& file, bool whole) const;

  StructureView structure_view(const FileRecord& file) const;

  /// Checks every block.
  void verify() const;

  std::string_view read(Part part, uint64_t offset, uint64_t size) const {
    if (offset > part_size(part) || size > part_size(part) - offset) throw Corrupt("an offset is out of range");
    const uint64_t begin = part_begin(part) + offset;
    for (size_t block = begin / k_checksum_block; block * k_checksum_block < begin + size; ++block) {
      if (!checked_[block].load(std::memory_order_relaxed)) check_block(block);
    }
    return {bytes_.data() + begin, size};
  }

  template <Packed T>
  T element(Part part, uint64_t number) const {
    return ByteReader(read(part, number * sizeof(T), sizeof(T))).record<T>();
  }

  uint64_t part_size(Part part) const { return footer_.part_ends[part] - part_begin(part); }

 private:
  uint64_t part_begin(Part part) const { return part == 0 ? 0 : footer_.part_ends[part - 1]; }
  void read_footer(uint64_t id);
  void check_block(size_t block) const;

  MappedFile mapping_;
  std::string owned_;
  std::string_view bytes_;
  FileStat file_stat_;
  Footer footer_;
  mutable std::vector<std::atomic<bool>> checked_;
  mutable std::mutex norms_mutex_;
  mutable std::vector<FileNorms> norms_;
};

/// Returns the bytes that `Segment::stored_fields` gives back.
std::string encode_stored_fields(const std::vector<Chunk>& chunks, const Document& document);

}  // namespace silica::index
