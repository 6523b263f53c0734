#include "rank/matches.hpp"

#include <cmath>

#include "base/strings.hpp"
#include "index/term_cursor.hpp"
#include "index/term_key.hpp"

namespace silica {
namespace {

float idf(uint64_t holding, uint64_t all) {
  const auto held = static_cast<double>(holding);
  return static_cast<float>(std::log(1 + (static_cast<double>(std::max(all, holding)) - held + 0.5) / (held + 0.5)));
}

std::vector<Posting> merged(const std::vector<Posting>& list, PostingsReader reader, size_t most) {
  std::vector<Posting> result;
  result.reserve(list.size() + most);
  auto next = list.begin();
  for (Posting posting; reader.next(posting);) {
    while (next != list.end() && next->unit < posting.unit) result.push_back(*next++);
    if (next != list.end() && next->unit == posting.unit) {
      for (size_t field = 0; field < k_field_count; ++field) {
        posting.counts[field] = static_cast<uint8_t>(std::min(posting.counts[field] + next->counts[field], UINT8_MAX));
      }
      ++next;
    }
    result.push_back(posting);
  }
  result.insert(result.end(), next, list.end());
  return result;
}

}  // namespace

TermMatches::TermMatches(const Snapshot& snapshot, const Totals& totals, QueryTerm term) : term_(std::move(term)) {
  for (uint32_t position = 0; position < snapshot.segments.size(); ++position) {
    group_by_file(snapshot.segments[position], position, read_forms(*snapshot.segments[position]));
  }
  unit_idf_ = idf(postings_.size(), totals.units());
  file_idf_ = idf(files_.size(), totals.count(FileStatus::indexed));
}

std::vector<Posting> TermMatches::read_forms(const Segment& segment) {
  std::vector<TermCursor> found;
  for (const std::string& family : term_.families) {
    for (TermCursor cursor(segment, family); cursor.valid() && cursor.key().starts_with(family); cursor.next()) {
      found.push_back(cursor);
      if (std::string form = spelling_of(cursor.key()); !contains(forms_, form)) forms_.push_back(std::move(form));
    }
  }
  // The longest list last, so that it is copied only once.
  std::ranges::sort(found, {}, &TermCursor::postings_size);
  std::vector<Posting> postings;
  for (const TermCursor& cursor : found) postings = merged(postings, cursor.postings(), cursor.postings_size());
  return postings;
}

void TermMatches::group_by_file(const LiveSegment& segment, uint32_t position, const std::vector<Posting>& postings) {
  for (auto next = postings.begin(); next != postings.end();) {
    const uint32_t number = segment->unit(next->unit).file;
    const FileRecord file = segment->file(number);
    if (next->unit - file.first_unit >= file.unit_count) throw Corrupt("a unit is not among its file's");
    const auto begin = static_cast<uint32_t>(postings_.size());
    const bool live = !segment.is_deleted(number);
    for (; next != postings.end() && next->unit - file.first_unit < file.unit_count; ++next) {
      if (live) postings_.push_back({next->unit - file.first_unit, next->counts});
    }
    if (live) files_.push_back({{position, number}, begin, static_cast<uint32_t>(postings_.size())});
  }
}

std::span<const Posting> TermMatches::postings(FileRef file) const {
  const auto found = std::ranges::lower_bound(files_, file, {}, &InFile::file);
  return found != files_.end() && found->file == file ? postings(*found) : std::span<const Posting>();
}

}  // namespace silica
