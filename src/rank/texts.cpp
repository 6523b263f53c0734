#include "rank/texts.hpp"

namespace silica {

const OpenFile* Texts::open(FileRef ref) {
  auto found = files_.find(ref);
  if (found == files_.end()) {
    found = files_.emplace(ref, read(ref)).first;
    changed_count_ += found->second ? 0 : 1;
  }
  return found->second ? &*found->second : nullptr;
}

std::optional<OpenFile> Texts::read(FileRef ref) const {
  OpenFile file{std::string(snapshot_.path(ref)), snapshot_.file(ref)};
  auto text = loader_.text_if_unchanged(file.path, file.record.stamp, file.record.content_hash);
  if (!text) return std::nullopt;
  // The same bytes give another text after an upgrade of a library that reads them.
  if (version_of(*text) != file.record.version) throw Corrupt("a file's text is not what was indexed");

  const Segment& segment = *snapshot_.segments[ref.segment];
  file.document = segment.structure(file.record, false);
  file.document.text = *std::move(text);
  file.units = segment.units(file.record);
  for (const Unit& unit : file.units) {
    if (unit.range.end > file.document.text.size() || unit.section + 1 > file.document.sections.size()) {
      throw Corrupt("a unit lies outside its file");
    }
  }
  return file;
}

}  // namespace silica
