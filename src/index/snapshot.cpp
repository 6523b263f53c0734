#include "index/snapshot.hpp"

#include "extract/format.hpp"
#include "extract/loader.hpp"
#include "util/hash.hpp"

namespace silica::index {
namespace {

std::optional<Document> document_of(const Snapshot& snapshot, FileRef ref, const extract::Loader& loader, bool whole,
                                    bool may_have_grown) {
  const FileRecord record = snapshot.file(ref);
  auto text = loader.text_if_unchanged(std::string(snapshot.path(ref)), record.file_stat, record.content_hash,
                                       record.is_verbatim(), may_have_grown);
  if (!text) return std::nullopt;
  // The same bytes give another text after an upgrade of a library that reads them.
  if (!record.is_verbatim() && version_of(*text) != record.version)
    throw Corrupt("a file's text is not what was indexed");
  Document document = snapshot.segments[ref.segment]->structure(record, whole);
  document.text = *std::move(text);
  return document;
}

}  // namespace

LiveSegment::LiveSegment(std::shared_ptr<const Segment> segment)
    : segment_(std::move(segment)), deleted_(segment_->file_count()), stats_(segment_->stats()) {}

FileRecord LiveSegment::file(uint32_t number) const {
  FileRecord record = segment_->file(number);
  if (const auto found = updated_stats_.find(number); found != updated_stats_.end()) record.file_stat = found->second;
  return record;
}

void LiveSegment::remove(uint32_t file) {
  const FileRecord record = segment_->file(file);
  if (deleted_[file]) return;
  deleted_[file] = true;
  ++deleted_count_;
  updated_stats_.erase(file);
  stats_.add(record, -1);
}

void LiveSegment::restore(uint32_t file, const FileStat& file_stat) {
  const FileRecord record = segment_->file(file);
  if (file_stat != record.file_stat) update_stat(file, file_stat);
  if (!deleted_[file]) return;
  deleted_[file] = false;
  --deleted_count_;
  stats_.add(record);
}

std::optional<FileRef> Snapshot::find(std::string_view path) const {
  const uint64_t hash = hash_bytes(path);
  for (uint32_t segment = 0; segment < segments.size(); ++segment) {
    const auto file = segments[segment]->find_file(path, hash);
    if (file && !segments[segment].is_deleted(*file)) return FileRef{segment, *file};
  }
  return std::nullopt;
}

std::string_view Snapshot::path(FileRef ref) const {
  const Segment& segment = *segments[ref.segment];
  return segment.path(segment.file(ref.file));
}

std::optional<Document> Snapshot::current_document(FileRef ref, const extract::Loader& loader, bool whole) const {
  return document_of(*this, ref, loader, whole, false);
}

std::optional<Document> Snapshot::indexed_part(FileRef ref, const extract::Loader& loader) const {
  const bool has_grown = std::ranges::find(grown, ref) != grown.end();
  auto document = document_of(*this, ref, loader, false, has_grown);
  if (!document || !has_grown) return document;
  // The last line may have gone on since, and its beginning alone would be a false quotation.
  std::string& text = document->text;
  std::fill(text.begin() + static_cast<ptrdiff_t>(text.rfind('\n') + 1), text.end(), ' ');
  return document;
}

std::vector<Chunk> Snapshot::chunks_of(FileRef ref, const Document& document) const {
  std::vector<Chunk> chunks = segments[ref.segment]->chunks(file(ref));
  for (const Chunk& chunk : chunks) {
    if (chunk.range.end > document.text.size() || chunk.section + 1 > document.sections.size())
      throw Corrupt("a unit lies outside its file");
  }
  return chunks;
}

uint64_t Snapshot::text_key(FileRef ref) const {
  return extract::text_key(path(ref), file(ref).content_hash);
}

bool Snapshot::has_lost_text(FileRef ref, const extract::Loader& loader) const {
  const FileRecord record = file(ref);
  if (record.status != FileStatus::indexed || record.is_verbatim() || record.kind == ContentKind::code) return false;
  const bool was_extracted = extract::format_of(path(ref)).category == extract::FormatCategory::document ||
                             loader.cache().text_path(text_key(ref));
  return was_extracted && !loader.cache().find(text_key(ref));
}

CorpusStats Snapshot::stats() const {
  CorpusStats sum;
  for (const LiveSegment& segment : segments) sum.add(segment.stats());
  return sum;
}

std::vector<FileRef> Snapshot::excluded_files() const {
  std::vector<FileRef> refs;
  for (uint32_t position = 0; position < segments.size(); ++position) {
    const LiveSegment& segment = segments[position];
    if (segment.stats().count(FileStatus::excluded) == 0) continue;
    const std::span<const FileNorms> norms = segment->norms();
    for (uint32_t number = 0; number < norms.size(); ++number) {
      if (norms[number].chunk_count == 0 && !segment.is_deleted(number) &&
          segment->file(number).status == FileStatus::excluded)
        refs.push_back({position, number});
    }
  }
  return refs;
}

void Snapshot::add(std::shared_ptr<const Segment> segment) {
  for (uint32_t file = 0; file < segment->file_count(); ++file) {
    if (const auto old = find(segment->path(segment->file(file)))) segments[old->segment].remove(old->file);
  }
  segments.emplace_back(std::move(segment));
}

}  // namespace silica::index
