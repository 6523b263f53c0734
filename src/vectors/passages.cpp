#include "vectors/passages.hpp"

#include "analysis/tokenizer.hpp"
#include "util/hash.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"

namespace silica::vectors {
namespace {

bool has_enough_words(std::string_view text) {
  constexpr int k_fewest_words = 3;
  int words = 0;
  analysis::Tokenizer tokenizer(text);
  for (analysis::Token token; words < k_fewest_words && tokenizer.next(token);) words += token.has_position() ? 1 : 0;
  return words == k_fewest_words;
}

}  // namespace

uint64_t passages_key(std::string_view path, const index::FileRecord& file) {
  const std::array<uint64_t, 3> content{file.version, file.chunk_count, index::k_chunker_version};
  return hash_bytes(path, hash_bytes(bytes_of(content)));
}

std::optional<std::vector<std::string>> read_passages(const index::Snapshot& snapshot, index::FileRef ref,
                                                      const extract::Loader& loader, std::string_view prefix) {
  constexpr size_t k_max_passage_length = 6000;
  const auto document = snapshot.current_document(ref, loader, false);
  if (!document) return std::nullopt;
  const index::FileRecord file = snapshot.file(ref);
  const std::string name = repair_utf8(file.kind == index::ContentKind::code ? without_extension(snapshot.path(ref))
                                                                             : file_stem(snapshot.path(ref)));
  std::vector<std::string> passages;
  for (const index::Chunk& chunk : snapshot.chunks_of(ref, *document)) {
    const std::string_view text = first_characters(chunk.range.of(document->text), k_max_passage_length);
    const std::string title = chunk.section == k_no_section ? "" : " › " + document->sections[chunk.section].title;
    passages.push_back(has_enough_words(text) ? str_cat(prefix, name, title, '\n', text) : "");
  }
  return passages;
}

}  // namespace silica::vectors
