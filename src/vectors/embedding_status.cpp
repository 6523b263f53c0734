#include "vectors/embedding_status.hpp"

#include <cmath>

#include "util/strings.hpp"
#include "vectors/passages.hpp"

namespace silica::vectors {

EmbeddingStatus::EmbeddingStatus(std::shared_ptr<const indexer::IndexReader> covered_reader,
                                 std::shared_ptr<const VectorSet> stored)
    : reader(std::move(covered_reader)), vectors(std::move(stored)) {
  const index::Snapshot& snapshot = reader->snapshot;
  snapshot.for_each_file([&](index::FileRef ref) {
    const index::FileRecord file = snapshot.file(ref);
    if (file.status != FileStatus::indexed) return;
    const auto found = vectors->places.find(passages_key(snapshot.path(ref), file));
    if (found == vectors->places.end() || found->second.entry.row_count != file.chunk_count)
      return missing.push_back(ref);
    files.push_back({ref, found->second, chunks});
    chunks += file.chunk_count;
  });
}

index::Similarities compare_with(const EmbeddingStatus& status, const Vector& query) {
  index::Similarities found{.cosines = std::vector<float>(status.chunks)};
  found.files.reserve(status.files.size());
  for (const EmbeddingStatus::File& file : status.files)
    found.files.push_back({file.ref, file.first_chunk, file.place.entry.row_count});
  // The query is rounded more finely than the rows, yet no sum of products can overflow 32 bits.
  constexpr float k_max_value = 2047;
  const size_t dimensions = status.vectors->dimensions;
  if (dimensions != 0 && query.size() != dimensions) throw other_dimensions(query.size(), dimensions);
  float largest = 0;
  for (const float value : query) largest = std::max(largest, std::abs(value));
  if (!std::isnormal(largest) || !std::ranges::all_of(query, [](float value) { return std::isfinite(value); }))
    return found;

  std::vector<int16_t> rounded(padded_row_size(query.size()));
  float squares = 0;
  for (size_t i = 0; i < query.size(); ++i) {
    const float value = std::round(query[i] / largest * k_max_value);
    rounded[i] = static_cast<int16_t>(value);
    squares += value * value;
  }
  const float scale = 1 / std::sqrt(squares);
  for (const EmbeddingStatus::File& file : status.files)
    file.place.file->compare(file.place.entry, rounded.data(), scale, found.cosines.data() + file.first_chunk);
  return found;
}

Error other_dimensions(size_t given, size_t stored) {
  return bad_argument(str_cat("the model gives ", given, " dimensions, but the stored vectors have ", stored,
                              "; run `silica-core index --embed --rebuild`"));
}

}  // namespace silica::vectors
