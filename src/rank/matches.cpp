#include "rank/matches.hpp"

#include <cmath>

#include "base/strings.hpp"
#include "index/term_key.hpp"

namespace silica {
namespace {

float idf(uint64_t holding, uint64_t all) {
  const auto held = static_cast<double>(holding);
  return static_cast<float>(std::log(1 + (static_cast<double>(std::max(all, holding)) - held + 0.5) / (held + 0.5)));
}

void append_merged(const std::vector<Posting>& list, PostingsReader reader, std::vector<Posting>& result) {
  auto next = list.begin();
  const auto end = list.end();
  for (Posting posting; reader.next(posting);) {
    for (; next != end && next->unit < posting.unit; ++next) result.push_back(*next);
    Posting& added = result.emplace_back();
    added.unit = posting.unit;
    added.counts = posting.counts;
    if (next == end || next->unit != posting.unit) continue;
    for (size_t field = 0; field < k_field_count; ++field)
      added.counts[field] = static_cast<uint8_t>(std::min(posting.counts[field] + next->counts[field], UINT8_MAX));
    ++next;
  }
  result.insert(result.end(), next, end);
}

}  // namespace

TermMatches::TermMatches(const Snapshot& snapshot, const Totals& totals, QueryTerm term) : term_(std::move(term)) {
  std::vector<std::vector<TermCursor>> by_segment;
  by_segment.reserve(snapshot.segments.size());
  size_t most = 0;
  for (const LiveSegment& segment : snapshot.segments) {
    for (const TermCursor& form : by_segment.emplace_back(find_forms(*segment)))
      most += std::min<size_t>(form.postings_size(), segment->unit_count());
  }
  postings_.reserve(most);
  files_.reserve(std::min<size_t>(most, totals.count(FileStatus::indexed)));
  for (uint32_t position = 0; position < by_segment.size(); ++position) {
    if (by_segment[position].empty()) continue;
    const size_t first = postings_.size();
    append_postings(by_segment[position]);
    group_by_file(snapshot.segments[position], position, first);
  }
  unit_idf_ = idf(postings_.size(), totals.units());
  file_idf_ = idf(files_.size(), totals.count(FileStatus::indexed));
}

std::vector<TermCursor> TermMatches::find_forms(const Segment& segment) {
  std::vector<TermCursor> found;
  for (const std::string& family : term_.families) {
    for (TermCursor cursor(segment, family); cursor.valid() && cursor.key().starts_with(family); cursor.next()) {
      found.push_back(cursor);
      if (std::string form = spelling_of(cursor.key()); !contains(forms_, form)) forms_.push_back(std::move(form));
    }
  }
  // The longest list last, so that it is never copied.
  std::ranges::sort(found, {}, &TermCursor::postings_size);
  return found;
}

void TermMatches::append_postings(std::span<const TermCursor> forms) {
  std::vector<Posting> rarer;
  for (const TermCursor& form : forms.first(forms.size() - 1)) {
    std::vector<Posting> merged;
    merged.reserve(rarer.size() + form.postings_size());
    append_merged(rarer, form.postings(), merged);
    rarer = std::move(merged);
  }
  append_merged(rarer, forms.back().postings(), postings_);
}

/// Numbers the postings from `first` on within their files, and drops those of deleted files.
void TermMatches::group_by_file(const LiveSegment& segment, uint32_t position, size_t first) {
  const std::span<const FileBrief> briefs = segment->briefs();
  auto file = briefs.begin();
  auto kept = static_cast<uint32_t>(first);
  for (size_t next = first; next < postings_.size();) {
    const auto holds_next = [&](const FileBrief& each) {
      return postings_[next].unit - each.first_unit < each.unit_count;
    };
    file = std::find_if(file, briefs.end(), holds_next);
    if (file == briefs.end()) throw Corrupt("a posting names no unit");
    const auto number = static_cast<uint32_t>(file - briefs.begin());
    const uint32_t begin = kept;
    for (; next < postings_.size() && holds_next(*file); ++next) {
      postings_[kept] = postings_[next];
      postings_[kept++].unit -= file->first_unit;
    }
    if (segment.is_deleted(number)) {
      kept = begin;
    } else {
      files_.push_back({{position, number}, begin, kept});
    }
  }
  postings_.resize(kept);
}

std::span<const Posting> TermMatches::postings(FileRef file) const {
  const auto found = std::ranges::lower_bound(files_, file, {}, &InFile::file);
  return found != files_.end() && found->file == file ? postings(*found) : std::span<const Posting>();
}

}  // namespace silica
