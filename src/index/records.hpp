#pragma once

#include <array>
#include <cstdint>

#include "analysis/natural_language.hpp"
#include "document/document.hpp"
#include "platform/file.hpp"
#include "silica/status.hpp"

// The fixed-size records of a segment. docs/index-format.md gives the whole layout.
namespace silica::index {

/// Names the folder that an index lives in, so that other formats are left alone.
constexpr uint32_t k_index_format = 1;
/// Raise this with any change to where chunks are cut. The index is then rebuilt, and all vectors are made again.
constexpr uint64_t k_chunker_version = 3;
/// Raise this with any change to which files are indexed, or to their fields or roles. The index is then rebuilt.
constexpr uint64_t k_fields_version = 4;

enum Field : uint8_t {
  k_body,
  k_comment,
  k_name,   ///< The section's own title, on its first chunk.
  k_scope,  ///< The titles above it, and its own on its later chunks.
  k_path,   ///< The file's path, on its first chunk.
};
constexpr size_t k_field_count = 5;

/// How often a term occurs in each field of a chunk, up to 255.
using FieldCounts = std::array<uint8_t, k_field_count>;

/// What a file is for. The values are stored.
enum class FileRole : uint8_t {
  source,  ///< the product's own source, and every document
  test,
  example,    ///< an example or a benchmark
  generated,  ///< generated or vendored source
  data,       ///< configuration, and other text that is no program
};
constexpr size_t k_file_role_count = 5;

/// Prose and code are measured and weighted apart. The values are stored.
enum class ContentKind : uint8_t { prose, code };
constexpr std::array k_content_kinds{ContentKind::prose, ContentKind::code};

/// One value for prose and one for code.
template <class Value>
struct ByKind {
  Value& operator[](ContentKind kind) { return values[static_cast<size_t>(kind)]; }
  const Value& operator[](ContentKind kind) const { return values[static_cast<size_t>(kind)]; }

  std::array<Value, k_content_kinds.size()> values{};
};

struct ChunkRecord {
  uint32_t file = 0;
  uint16_t length = 0;      ///< This counts the words in the body and comments.
  uint8_t name_length = 0;  ///< This counts the words in the name. It is 0 on all but a section's first chunk.
  SectionKind kind = SectionKind::text;
};

struct FileRecord {
  FileStat file_stat;
  uint64_t content_hash = 0;  ///< This is the hash of the file's bytes, or 0 if they were not read.
  uint64_t version = 0;
  uint32_t path_offset = 0;
  uint32_t path_size = 0;
  uint32_t stored_fields_offset = 0;
  uint32_t stored_fields_size = 0;
  uint32_t first_chunk = 0;
  uint32_t chunk_count = 0;
  uint32_t length = 0;  ///< The sum of its chunks' lengths.
  FileStatus status = FileStatus::indexed;
  ContentKind kind = ContentKind::prose;
  analysis::NaturalLanguage language = analysis::NaturalLanguage::english;
  FileRole role = FileRole::source;

  /// Returns whether the file's bytes are its text, with nothing decoded or redacted.
  bool is_verbatim() const { return version == version_of_hash(content_hash); }
};

/// What ranking needs of a FileRecord. It is not stored.
struct FileNorms {
  FileNorms(const FileRecord& file)
      : first_chunk(file.first_chunk),
        chunk_count(file.chunk_count),
        length(file.length),
        kind(file.kind),
        role(file.role) {}

  uint32_t first_chunk = 0;
  uint32_t chunk_count = 0;
  uint32_t length = 0;
  ContentKind kind = ContentKind::prose;
  FileRole role = FileRole::source;
};

/// Sums over a set of files.
struct CorpusStats {
  /// Prose and code differ so much in length that each is measured against its own kind.
  struct KindStats {
    uint64_t files = 0;
    uint64_t chunks = 0;
    uint64_t length = 0;
  };

  ByKind<KindStats> by_kind;
  std::array<uint64_t, k_file_status_count> by_status{};
  std::array<uint64_t, analysis::k_language_count> by_language{};

  /// `sign` is 1, or -1 to take the file out again.
  void add(const FileRecord& file, int sign = 1);
  void add(const CorpusStats& other);
  uint64_t count(FileStatus status) const { return by_status[static_cast<size_t>(status)]; }
  uint64_t chunks() const { return by_kind[ContentKind::prose].chunks + by_kind[ContentKind::code].chunks; }
};

/// The parts of a segment, in the order they are written.
enum Part : uint8_t { k_postings, k_terms, k_term_blocks, k_stored_fields, k_paths, k_path_slots, k_files, k_chunks };
constexpr size_t k_part_count = 8;

struct Footer {
  uint64_t magic = 0;
  uint64_t id = 0;  ///< The id is random. It is the file's name and seeds its checksums.
  std::array<uint64_t, k_part_count> part_ends{};
  CorpusStats stats;
};

constexpr uint64_t k_segment_magic = 0x00'47'45'53'4C'49'53 | uint64_t{k_index_format} << 56;  // "SILSEG"
constexpr size_t k_checksum_block = 8192;
constexpr size_t k_terms_per_block = 32;

}  // namespace silica::index
