#include <cstring>

#include "fuzz/targets.hpp"
#include "index/merge.hpp"
#include "search/retrieve/candidates.hpp"
#include "search/suggestions.hpp"
#include "support/locations.hpp"
#include "support/models.hpp"
#include "vectors/safetensors.hpp"

namespace silica::fuzz {
namespace {

void parse_safetensors(std::string_view input) {
  for (const auto& [name, tensor] : vectors::read_safetensors(input)) {
    if (tensor.bytes.empty()) continue;
    std::vector<float> sum(tensor.columns);
    tensor.add_rows(std::array{vectors::WeightedRow{static_cast<uint32_t>(tensor.rows - 1), 1}}, sum.data());
    tensor.at(tensor.rows * tensor.columns - 1);
  }
}

std::vector<std::string> safetensors_seeds() {
  return {test::tiny_safetensors("F32"), test::tiny_safetensors("F16", true), test::tiny_safetensors("I8")};
}

/// The footer, and then the body. The checksums are made to fit, or no damage would get past them.
void parse_segment(std::string_view input) {
  auto footer = ByteReader(input).record<index::Footer>();
  std::string bytes(input.substr(sizeof footer));
  footer.part_ends.back() = bytes.size();
  for (size_t block = 0; block * index::k_checksum_block < footer.part_ends.back(); ++block)
    bytes += bytes_of(index::block_checksum(
        input.substr(sizeof footer).substr(block * index::k_checksum_block, index::k_checksum_block), footer.id,
        block));
  index::Snapshot snapshot;
  snapshot.add(std::make_shared<index::Segment>(bytes + append_checksum(std::string(bytes_of(footer))), footer.id));
  snapshot.for_each_file([&](index::FileRef ref) {
    snapshot.find(snapshot.path(ref));
    snapshot.note(ref);
    snapshot.segments[0]->chunks(snapshot.file(ref));
    snapshot.segments[0]->structure(snapshot.file(ref), true);
  });
  const search::WeightTable weights = search::ranking_weights();
  search::find_candidates(search::SearchContext(snapshot, "count_queens leaves", weights), {}, {{}, 1, 3});
  search::nearest_words(snapshot, "quean");
  index::merge_segments(snapshot.segments, 1, [](std::string_view /*piece*/) {}, {});
}

std::vector<std::string> segment_seeds() {
  const std::string sample = test::read_file(test::checkout() / "tests/unit/format-1.seg");
  const std::string footer =
      sample.substr(sample.size() - sizeof(index::Footer) - sizeof(uint64_t), sizeof(index::Footer));
  return {footer + sample.substr(0, ByteReader(footer).record<index::Footer>().part_ends.back())};
}

}  // namespace

constexpr Target k_safetensors{"safetensors", parse_safetensors, safetensors_seeds};
constexpr Target k_segment{"segment", parse_segment, segment_seeds};

}  // namespace silica::fuzz
