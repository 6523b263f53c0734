#include "search/retrieve/term_postings.hpp"

#include <cmath>

#include "index/term_key.hpp"
#include "util/strings.hpp"

namespace silica::search {
namespace {

float idf(uint64_t holding, uint64_t all) {
  const auto held = static_cast<double>(holding);
  return static_cast<float>(std::log(1 + (static_cast<double>(std::max(all, holding)) - held + 0.5) / (held + 0.5)));
}

void append_merged(const std::vector<index::Posting>& list, index::PostingsReader reader,
                   std::vector<index::Posting>& result) {
  auto next = list.begin();
  const auto end = list.end();
  for (index::Posting posting; reader.next(posting);) {
    for (; next != end && next->chunk < posting.chunk; ++next) result.push_back(*next);
    index::Posting& added = result.emplace_back();
    added.chunk = posting.chunk;
    added.counts = posting.counts;
    if (next == end || next->chunk != posting.chunk) continue;
    for (size_t field = 0; field < index::k_field_count; ++field)
      added.counts[field] = static_cast<uint8_t>(std::min(posting.counts[field] + next->counts[field], UINT8_MAX));
    ++next;
  }
  result.insert(result.end(), next, end);
}

}  // namespace

TermPostings::TermPostings(const index::Snapshot& snapshot, const index::CorpusStats& stats, QueryTerm term)
    : term_(std::move(term)) {
  std::vector<std::vector<index::TermCursor>> by_segment;
  by_segment.reserve(snapshot.segments.size());
  size_t most = 0;
  for (const index::LiveSegment& segment : snapshot.segments) {
    for (const index::TermCursor& variant : by_segment.emplace_back(find_variants(*segment)))
      most += std::min<size_t>(variant.postings_size(), segment->chunk_count());
  }
  postings_.reserve(most);
  files_.reserve(std::min<size_t>(most, stats.count(FileStatus::indexed)));
  for (uint32_t position = 0; position < by_segment.size(); ++position) {
    if (by_segment[position].empty()) continue;
    const size_t first = postings_.size();
    append_postings(by_segment[position]);
    group_by_file(snapshot.segments[position], position, first);
  }
  chunk_idf_ = idf(postings_.size(), stats.chunks());
  file_idf_ = idf(files_.size(), stats.count(FileStatus::indexed));
}

std::vector<index::TermCursor> TermPostings::find_variants(const index::Segment& segment) {
  std::vector<index::TermCursor> found;
  for (const std::string& stem_prefix : term_.stem_prefixes) {
    for (index::TermCursor cursor(segment, stem_prefix); cursor.valid() && cursor.key().starts_with(stem_prefix);
         cursor.next()) {
      found.push_back(cursor);
      if (std::string variant = index::surface_form_of(cursor.key()); !contains(variants_, variant))
        variants_.push_back(std::move(variant));
    }
  }
  // The longest list comes last, so that it is never copied.
  std::ranges::sort(found, {}, &index::TermCursor::postings_size);
  return found;
}

void TermPostings::append_postings(std::span<const index::TermCursor> variants) {
  std::vector<index::Posting> rarer;
  for (const index::TermCursor& variant : variants.first(variants.size() - 1)) {
    std::vector<index::Posting> merged;
    merged.reserve(rarer.size() + variant.postings_size());
    append_merged(rarer, variant.postings(), merged);
    rarer = std::move(merged);
  }
  append_merged(rarer, variants.back().postings(), postings_);
}

/// Numbers the postings from `first` on within their files, and drops those of deleted files.
void TermPostings::group_by_file(const index::LiveSegment& segment, uint32_t position, size_t first) {
  const std::span<const index::FileNorms> norms = segment->norms();
  auto file = norms.begin();
  auto kept = static_cast<uint32_t>(first);
  for (size_t next = first; next < postings_.size();) {
    const auto holds_next = [&](const index::FileNorms& each) {
      return postings_[next].chunk - each.first_chunk < each.chunk_count;
    };
    file = std::find_if(file, norms.end(), holds_next);
    if (file == norms.end()) throw Corrupt("a posting names no unit");
    const auto number = static_cast<uint32_t>(file - norms.begin());
    const uint32_t begin = kept;
    for (; next < postings_.size() && holds_next(*file); ++next) {
      postings_[kept] = postings_[next];
      postings_[kept++].chunk -= file->first_chunk;
    }
    if (segment.is_deleted(number)) {
      kept = begin;
    } else {
      files_.push_back({{position, number}, begin, kept});
    }
  }
  postings_.resize(kept);
}

std::span<const index::Posting> TermPostings::postings(index::FileRef file) const {
  const auto found = std::ranges::lower_bound(files_, file, {}, &InFile::file);
  return found != files_.end() && found->file == file ? postings(*found) : std::span<const index::Posting>();
}

}  // namespace silica::search
