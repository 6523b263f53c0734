#include "index/lookup.hpp"

#include "index/term_cursor.hpp"
#include "index/term_key.hpp"

namespace silica::index {

std::vector<FileRef> files_with_word(const Snapshot& snapshot, const std::string& word, std::optional<Field> field,
                                     size_t most) {
  const std::string key = term_key(word, analysis::Analyzer());
  std::vector<FileRef> refs;
  for (uint32_t position = 0; position < snapshot.segments.size(); ++position) {
    const LiveSegment& segment = snapshot.segments[position];
    const TermCursor cursor(*segment, key);
    if (!cursor.valid() || cursor.key() != key) continue;
    PostingsReader postings = cursor.postings();
    for (Posting posting; postings.next(posting);) {
      if (field && posting.counts[*field] == 0) continue;
      const FileRef ref{position, segment->chunk(posting.chunk).file};
      if (!segment.is_deleted(ref.file) && (refs.empty() || refs.back() != ref)) refs.push_back(ref);
      if (refs.size() == most) return refs;
    }
  }
  return refs;
}

}  // namespace silica::index
