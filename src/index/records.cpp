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
  for (const ContentKind kind : k_content_kinds) {
    by_kind[kind].files += other.by_kind[kind].files;
    by_kind[kind].chunks += other.by_kind[kind].chunks;
    by_kind[kind].length += other.by_kind[kind].length;
  }
  for (size_t i = 0; i < by_status.size(); ++i) by_status[i] += other.by_status[i];
  for (size_t i = 0; i < by_language.size(); ++i) by_language[i] += other.by_language[i];
}

}  // namespace silica::index
