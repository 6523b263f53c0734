#include "index/records.hpp"

namespace silica::index {

void CorpusStats::add(const FileRecord& file, int sign) {
  const auto factor = static_cast<uint64_t>(sign);
  by_status[static_cast<size_t>(file.status)] += factor;
  if (file.status != FileStatus::indexed) return;
  by_language[static_cast<size_t>(file.language)] += factor;
  KindStats& kind = by_kind[file.kind];
  kind.files += factor;
  kind.chunks += factor * file.chunk_count;
  kind.length += factor * file.length;
}

void CorpusStats::add(const CorpusStats& other) {
  for (size_t i = 0; i < by_kind.size(); ++i) {
    by_kind[i].files += other.by_kind[i].files;
    by_kind[i].chunks += other.by_kind[i].chunks;
    by_kind[i].length += other.by_kind[i].length;
  }
  for (size_t i = 0; i < by_status.size(); ++i) by_status[i] += other.by_status[i];
  for (size_t i = 0; i < by_language.size(); ++i) by_language[i] += other.by_language[i];
}

}  // namespace silica::index
