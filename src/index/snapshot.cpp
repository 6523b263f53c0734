#include "index/snapshot.hpp"

#include "base/hash.hpp"
#include "extract/format.hpp"
#include "extract/loader.hpp"

namespace silica {

LiveSegment::LiveSegment(std::shared_ptr<const Segment> segment)
    : segment_(std::move(segment)), deleted_(segment_->file_count()), totals_(segment_->totals()) {}

FileRecord LiveSegment::file(uint32_t number) const {
  FileRecord record = segment_->file(number);
  if (const auto found = restamped_.find(number); found != restamped_.end()) record.stamp = found->second;
  return record;
}

void LiveSegment::remove(uint32_t file) {
  const FileRecord record = segment_->file(file);
  if (deleted_[file]) return;
  deleted_[file] = true;
  ++deleted_count_;
  restamped_.erase(file);
  totals_.add(record, -1);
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

std::optional<Document> Snapshot::current_document(FileRef ref, const Loader& loader, bool whole) const {
  const FileRecord record = file(ref);
  auto text = loader.text_if_unchanged(std::string(path(ref)), record.stamp, record.content_hash, record.is_verbatim());
  if (!text) return std::nullopt;
  // The same bytes give another text after an upgrade of a library that reads them.
  if (!record.is_verbatim() && version_of(*text) != record.version)
    throw Corrupt("a file's text is not what was indexed");
  Document document = segments[ref.segment]->structure(record, whole);
  document.text = *std::move(text);
  return document;
}

std::vector<Unit> Snapshot::units_of(FileRef ref, const Document& document) const {
  std::vector<Unit> units = segments[ref.segment]->units(file(ref));
  for (const Unit& unit : units) {
    if (unit.range.end > document.text.size() || unit.section + 1 > document.sections.size())
      throw Corrupt("a unit lies outside its file");
  }
  return units;
}

uint64_t Snapshot::text_key(FileRef ref) const {
  return silica::text_key(path(ref), file(ref).content_hash);
}

bool Snapshot::has_lost_text(FileRef ref, const Loader& loader) const {
  const FileRecord record = file(ref);
  if (record.status != FileStatus::indexed || record.is_verbatim()) return false;
  const bool was_extracted = format_of(path(ref)).lane == Lane::document || loader.cache().text_path(text_key(ref));
  return was_extracted && !loader.cache().find(text_key(ref));
}

Totals Snapshot::totals() const {
  Totals sum;
  for (const LiveSegment& segment : segments) sum.add(segment.totals());
  return sum;
}

void Snapshot::add(std::shared_ptr<const Segment> segment) {
  for (uint32_t file = 0; file < segment->file_count(); ++file) {
    if (const auto old = find(segment->path(segment->file(file)))) segments[old->segment].remove(old->file);
  }
  segments.emplace_back(std::move(segment));
}

}  // namespace silica
