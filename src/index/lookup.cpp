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

void for_each_listing(const Snapshot& snapshot, std::string_view prefix,
                      const std::function<bool(std::string_view)>& accepts, const std::function<void(FileRef)>& visit) {
  for (uint32_t position = 0; position < snapshot.segments.size(); ++position) {
    const LiveSegment& segment = snapshot.segments[position];
    for (TermCursor cursor(*segment, prefix); cursor.valid() && cursor.key().starts_with(prefix); cursor.next()) {
      const std::string_view rest = std::string_view(cursor.key()).substr(prefix.size());
      if (!accepts(rest.substr(0, rest.find('\0')))) continue;
      PostingsReader postings = cursor.postings();
      for (Posting posting; postings.next(posting);) {
        const uint32_t file = segment->chunk(posting.chunk).file;
        if (file >= segment->file_count()) throw Corrupt("a chunk names no file");
        if (!segment.is_deleted(file)) visit({position, file});
      }
    }
  }
}

}  // namespace silica::index
