// The tuned search for candidates against the plain one.

#include "search/retrieve/candidates.hpp"

#include "indexer/segment_builder.hpp"
#include "support/catch.hpp"
#include "support/dice.hpp"
#include "util/strings.hpp"

namespace silica {
namespace {

/// Low numbers are the common words.
std::string any_word(test::Dice& dice) {
  const int number = dice.between(0, dice.between(0, dice.between(0, 150)));
  return {'z', static_cast<char>('a' + number / 26), static_cast<char>('a' + number % 26), 'k'};
}

Document any_document(test::Dice& dice) {
  Document document{.is_code = !dice.one_in(4)};
  for (uint32_t line = 1, lines = dice.between(1, dice.between(1, 60)); line <= lines; ++line) {
    const auto begin = document.text.size();
    for (int words = dice.between(1, 14); words > 0; --words) document.text += any_word(dice) + ' ';
    document.text += '\n';
    if (document.is_code && dice.one_in(3)) document.comments.push_back(Range::between(begin, document.text.size()));
    Section& section = document.sections.emplace_back();
    section.title = any_word(dice) + (dice.one_in(2) ? "" : '_' + any_word(dice));
    section.kind = document.is_code ? SectionKind::function : SectionKind::heading;
    section.line = section.end_line = line;
  }
  return document;
}

TEST_CASE("skipping files by their bounds, on several threads, changes no candidate", "[concurrent]") {
  test::Dice dice(1);
  index::Snapshot snapshot;
  for (uint64_t id = 1; id <= 3; ++id) {
    indexer::SegmentBuilder builder;
    for (int file = 0; file < 900; ++file)
      builder.add(str_cat(dice.one_in(5) ? "tests/" : "", any_word(dice), '/', dice.between(1, 200), '-', file), {},
                  any_document(dice));
    std::string bytes;
    builder.write(id, [&](std::string_view span) { bytes += span; });
    snapshot.add(std::make_shared<index::Segment>(std::move(bytes), id));
  }
  const search::WeightTable weights = search::ranking_weights();
  for (int i = 0; i < 200; ++i) snapshot.segments[i % 3].remove(dice.between(0, 899));
  size_t most_postings = 0;
  for (int round = 0; round < 60; ++round) {
    std::string query = any_word(dice);
    for (int words = dice.between(0, 11); words > 0; --words) query += (dice.one_in(5) ? "_" : " ") + any_word(dice);
    CAPTURE(query);
    const search::SearchContext search(snapshot, query, weights);
    const search::FileFilter filter = [skipped = dice.between(0, 9)](index::FileRef ref) {
      return std::cmp_not_equal(ref.file % 5, skipped);
    };
    const size_t files = dice.between(1, 45);
    const search::Candidates plain = search::find_candidates(search, {}, {filter, files, 3, true});
    const search::Candidates tuned = search::find_candidates(search, {}, {filter, files, 3, false});
    const auto same = [](const search::Candidate& a, const search::Candidate& b) {
      return a.file == b.file && a.score == b.score;
    };
    CHECK(std::ranges::equal(plain.best, tuned.best, same));
    CHECK((plain.matched_files == tuned.matched_files));
    size_t postings = 0;
    for (const search::TermPostings& term : search.terms) postings += term.chunk_count();
    most_postings = std::max(most_postings, postings);
  }
  CHECK(most_postings > 40'000);
}

}  // namespace
}  // namespace silica
