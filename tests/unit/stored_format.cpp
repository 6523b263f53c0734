// The bytes of format 1. If this fails, the format or the analysis has changed: raise its version, and keep this sample
// for as long as it can be read.

#include <fstream>

#include "code/source.hpp"
#include "extract/format.hpp"
#include "indexer/segment_builder.hpp"
#include "search/retrieve/candidates.hpp"
#include "support/catch.hpp"
#include "support/locations.hpp"
#include "support/sandbox.hpp"

namespace silica {
namespace {

constexpr uint64_t k_sample_id = 7;

std::string sample_path(std::string_view name = "current.seg") {
  return test::checkout() / "tests/unit" / name;
}

std::string sample_bytes() {
  Document note{"# Swarming\n\nThe old queen leaves in spring, see [[hive]].\n\n## Café\n\nWorkers follow.\n"};
  extract::format_of("bees.md").analyse(note);
  Document source{
      .text =
          "import os\n\nclass Hive:\n    def count_queens(self):\n        # one at most\n        return os.getpid()\n",
      .is_code = true};
  code::parse_source(*code::language_of("hive.py"), source, {});
  indexer::SegmentBuilder builder;
  builder.add("bees.md", {.file_stat = {1, 2, 3, 4}, .content_hash = 5}, note);
  builder.add("hive.py", {.file_stat = {6, 7, 8, 9}, .content_hash = 10}, source);
  builder.add("scan.pdf", {.status = FileStatus::unconverted}, {.note = "no text"});
  std::string bytes;
  builder.write(k_sample_id, [&](std::string_view span) { bytes += span; });
  return bytes;
}

TEST_CASE("a stored segment of format 1 gives its answers") {
  index::Snapshot snapshot;
  snapshot.add(std::make_shared<index::Segment>(InputFile(sample_path("format-1.seg")), k_sample_id));
  const search::WeightTable weights = search::ranking_weights();
  const auto best = [&](std::string_view query) {
    const search::Candidate first =
        search::find_candidates(search::SearchContext(snapshot, query, weights), {}, {{}, 1, 1}).best.at(0);
    const index::FileRecord file = snapshot.file(first.file);
    const index::Chunk chunk = snapshot.segments[0]->chunks(file).at(first.chunks.at(0).number);
    return std::string(snapshot.path(first.file)) + '#' +
           snapshot.segments[0]->structure(file, true).sections.at(chunk.section).title;
  };
  CHECK(best("queens leaving") == "bees.md#Swarming");
  CHECK(best("cafe") == "bees.md#Café");
  CHECK(best("count_queens") == "hive.py#Hive.count_queens");
  CHECK(snapshot.note(snapshot.find("scan.pdf").value()) == "no text");
  CHECK(snapshot.file(snapshot.find("hive.py").value()).file_stat.inode == 9);
}

TEST_CASE("the same files give the same bytes until a version is raised") {
  if (std::getenv("SILICA_REMAKE_SAMPLE") != nullptr) std::ofstream(sample_path(), std::ios::binary) << sample_bytes();
  CHECK((sample_bytes() == test::read_file(sample_path())));
}

TEST_CASE("an absurd stored count is an error, not an allocation") {
  std::string bytes;
  put_varint(bytes, uint64_t{1} << 31);
  ByteReader for_sections(bytes);
  ByteReader for_edges(bytes);
  ByteReader for_chunks(bytes);
  CHECK_THROWS_AS(take_sections(for_sections), Corrupt);
  CHECK_THROWS_AS(take_edges(for_edges), Corrupt);
  CHECK_THROWS_AS(index::take_chunks(for_chunks), Corrupt);
}

}  // namespace
}  // namespace silica
