// The stages of a search that follow retrieval, each on plain values.

#include "indexer/chunker.hpp"
#include "search/rerank/penalties.hpp"
#include "search/selection.hpp"
#include "support/catch.hpp"
#include "util/strings.hpp"

namespace silica::search {
namespace {

/// The window that the chooser gives for the words "plum" and "tree".
std::string window_of(const std::string& text, size_t width, std::optional<Range> anchor = {},
                      std::vector<Range> taken = {}) {
  LoadedDocument file{.document = {text}};
  file.chunks = indexer::cut_chunks(file.document);
  const std::vector<std::string> plum{"plum"};
  const std::vector<std::string> tree{"tree"};
  const TermMatcher matcher({plum, tree});
  const std::vector<SearchContext::TermWeight> term_weights{{0.5F}, {0.5F}};
  const std::vector<QueryBigram> bigrams{{0, 1, 1}};
  const WeightTable weights = ranking_weights();
  const auto window = best_window({matcher, weights[index::ContentKind::prose], term_weights, bigrams},
                                  {file, 0, width, anchor, std::move(taken)});
  return window ? std::string(window->range.of(text)) : "none";
}

TEST_CASE("a window is the whole sentences with the most of the query, close together") {
  CHECK(window_of("A plum fell. The plum tree grew. A tree fell.", 22) == "The plum tree grew.");
  CHECK(window_of("The tree has one plum. We saw a plum tree too.", 24) == "We saw a plum tree too.");
}

TEST_CASE("a window shows its anchor, and avoids what is taken") {
  const std::string text = "Nothing is here. The plum tree grew.";
  CHECK(window_of(text, 20, Range{0, 7}) == "Nothing is here.");
  CHECK(window_of(text, 20, {}, {{17, 36}}) == "Nothing is here.");
  CHECK(window_of(text, 20, {}, {{0, 36}}) == "none");
}

RankedChunk chunk_of(std::string_view path, uint32_t number, float score) {
  RankedChunk chunk{.file = {0, static_cast<uint32_t>(path[0])},
                    .path = path,
                    .number = number,
                    .kind = index::ContentKind::code,
                    .diversity_multiplier = 0.5F};
  chunk.score[k_text] = score;
  return chunk;
}

std::string order_of(const auto& chunks) {
  std::vector<std::string> names;
  names.reserve(chunks.size());
  for (const RankedChunk& chunk : chunks) names.push_back(str_cat(chunk.path, chunk.number));
  return join(names, " ");
}

TEST_CASE("a chunk loses for its role and to its file's better chunks, and only once") {
  std::vector chunks{chunk_of("a", 0, 10), chunk_of("a", 1, 9), chunk_of("c", 0, 6), chunk_of("b", 0, 6),
                     chunk_of("t", 0, 20)};
  chunks.back().role_multiplier = 0.25F;
  const std::vector<RankedChunk> once = apply_penalties(chunks);
  CHECK(order_of(once) == "a0 b0 c0 t0 a1");
  CHECK(apply_penalties(once).back().score.total() == 4.5F);
}

/// Chunk n has the window from 10n to 10n + 15, which overlaps the next one's. The file "x" has no windows.
std::optional<Window> overlapping_window(const RankedChunk& chunk, const std::vector<Range>& taken) {
  const Range range{10 * chunk.number, 10 * chunk.number + 15};
  if (chunk.path == "x" || std::ranges::any_of(taken, [&](Range other) { return other.overlaps(range); }))
    return std::nullopt;
  return Window{.range = range, .occurrences = {{}}};
}

TEST_CASE("hits keep to the limits and never overlap") {
  const std::vector chunks{chunk_of("x", 0, 99), chunk_of("a", 0, 90), chunk_of("a", 1, 80),
                           chunk_of("a", 3, 70), chunk_of("a", 6, 60), chunk_of("b", 0, 1)};
  const auto hits = [&](HitLimits limits) {
    return order_of(select_hits(read_best_chunks(chunks, limits, overlapping_window, 2), limits, overlapping_window));
  };
  CHECK(hits({5, 2}) == "a0 a3 b0");
  CHECK(hits({5, 1}) == "a0 b0");
  CHECK(hits({1, 1}) == "a0");
}

TEST_CASE("chunks that were not read serve when the others give too few hits") {
  const Shortlist list{{ReadChunk(chunk_of("a", 0, 9), {.range = {0, 15}})},
                       {chunk_of("a", 1, 8), chunk_of("b", 0, 7)}};
  CHECK(order_of(select_hits(list, {3, 2}, overlapping_window)) == "a0 b0");
}

}  // namespace
}  // namespace silica::search
