#pragma once

#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "extract/loader.hpp"
#include "index/segment.hpp"

namespace silica::index {

/// A segment, and what has happened to its files since it was written.
class LiveSegment {
 public:
  explicit LiveSegment(std::shared_ptr<const Segment> segment);

  const Segment& operator*() const { return *segment_; }
  const Segment* operator->() const { return segment_.get(); }
  const std::shared_ptr<const Segment>& shared() const { return segment_; }

  bool is_deleted(uint32_t file) const { return deleted_.at(file); }
  uint32_t deleted_count() const { return deleted_count_; }
  /// The statistics count only the files that are not deleted.
  const CorpusStats& stats() const { return stats_; }
  /// The record, with its latest stamp.
  FileRecord file(uint32_t number) const;
  const std::vector<bool>& deleted() const { return deleted_; }
  const std::map<uint32_t, FileStat>& updated_stats() const { return updated_stats_; }

  void remove(uint32_t file);
  /// The file has this entry's content again.
  void restore(uint32_t file, const FileStat& file_stat);
  /// The file was touched, but its content is the same.
  void update_stat(uint32_t file, const FileStat& file_stat) { updated_stats_[file] = file_stat; }

 private:
  std::shared_ptr<const Segment> segment_;
  std::vector<bool> deleted_;
  uint32_t deleted_count_ = 0;
  std::map<uint32_t, FileStat> updated_stats_;
  CorpusStats stats_;
};

/// A smaller file is indexed again in a moment, so no search needs its old entry.
constexpr uint64_t k_smallest_growing_file = 256 << 10;

struct FileRef {
  uint32_t segment = 0;
  uint32_t file = 0;

  auto operator<=>(const FileRef&) const = default;
};

/// The index at one moment. Each path is live in at most one segment.
struct Snapshot {
  std::vector<LiveSegment> segments;
  std::vector<FileRef> grown;  ///< These files are known to have grown since they were indexed.
  /// When the index last caught up in full, in nanoseconds; 0 before the first time.
  int64_t built_at = 0;
  /// A file whose stamp had settled by this time holds what the index says, as long as the stamp stays.
  int64_t verified_at = 0;
  /// Parts of the stored index were unusable and are left out.
  bool damaged = false;

  std::optional<FileRef> find(std::string_view path) const;
  FileRecord file(FileRef ref) const { return segments[ref.segment].file(ref.file); }
  std::string_view path(FileRef ref) const;
  /// Why the file is not indexed, or not in full.
  std::string note(FileRef ref) const { return std::string(segments[ref.segment]->structure_view(file(ref)).note); }
  /// Returns the file's stored structure (see `take_structure`) with the text that is on disk; nothing if the file has
  /// changed.
  std::optional<Document> current_document(FileRef ref, const extract::Loader& loader, bool whole) const;
  /// This is like `current_document`, but a `grown` file gives the whole lines that it had.
  std::optional<Document> indexed_part(FileRef ref, const extract::Loader& loader) const;
  /// Returns the file's chunks, checked against the document that `current_document` gave.
  std::vector<Chunk> chunks_of(FileRef ref, const Document& document) const;
  uint64_t text_key(FileRef ref) const;
  /// Whether the file was extracted, and the cache no longer has its text whole.
  bool has_lost_text(FileRef ref, const extract::Loader& loader) const;
  CorpusStats stats() const;
  /// Returns the files that were left out only once they had been opened.
  std::vector<FileRef> excluded_files() const;

  /// Adds a segment, whose files replace any of the same path.
  void add(std::shared_ptr<const Segment> segment);

  void drop_empty_segments() {
    std::erase_if(segments, [](const LiveSegment& each) { return each.deleted_count() == each->file_count(); });
  }

  void for_each_file(auto&& visit) const {
    for (uint32_t segment = 0; segment < segments.size(); ++segment) {
      for (uint32_t number = 0; number < segments[segment]->file_count(); ++number) {
        if (!segments[segment].is_deleted(number)) visit(FileRef{segment, number});
      }
    }
  }
};

}  // namespace silica::index
