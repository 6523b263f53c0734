#pragma once

#include <deque>

#include "index/similarities.hpp"
#include "search/report/named_files.hpp"
#include "search/retrieve/dense_candidates.hpp"

namespace silica::search {

/// What a text can be to a report. Only source is likely to need the fix, but tests point to it.
enum class Use : uint8_t { source, test, document, other };

struct PoolChunk {
  index::Chunk chunk;
  const Section* symbol = nullptr;  ///< It is null in prose, and outside all symbols.
  Use use = Use::source;            ///< A source file may hold its own tests.
  std::vector<std::string_view> calls;
  ReportSignals signals{};

  // Its window should show the first of these that it has.
  const TraceFrame* frame = nullptr;
  uint32_t named_line = 0;
  std::optional<Range> shared_run;
};

struct PoolFile {
  index::FileRef ref;
  std::string_view path;
  index::FileRecord record;
  Use use = Use::source;
  NamedFile named;
  Document structure;
  std::vector<EdgeView> imports;
  std::vector<PoolChunk> chunks;
};

/// The files that are looked at closely.
struct Pool {
  std::deque<PoolFile> files;                 ///< These are in order of path.
  std::vector<index::FileRef> matched_files;  ///< These are all that have a word of the report, in order.
  std::vector<uint32_t> namesakes;            ///< For each term, this counts the symbols in source of that name.
};

struct PoolEntry {
  PoolFile* file;
  PoolChunk* chunk;
  float score = 0;
};

struct PoolRequest {
  const FileFilter& filter;
  size_t least_files;
  const index::Similarities* similarities;  ///< It may be null.
};

/// Gathers the files whose words or vectors match best, and those that the report names by a path, a frame or a rare
/// symbol. It reads no text.
Pool gather_pool(const SearchContext& search, const Report& report, const PoolRequest& request);

/// Returns a term's BM25F in a chunk, before the term's own weight.
inline float report_tf(const index::FieldCounts& counts, float relative_length) {
  const auto of = [&](index::Field field) { return static_cast<float>(counts[field]); };
  return bm25_tf(of(index::k_body) + of(index::k_scope) + k_counting.in_comment * of(index::k_comment) +
                     k_counting.in_name * of(index::k_name),
                 k_counting.chunk_k1, k_counting.chunk_b, relative_length);
}
/// Returns the same for a whole file.
float report_file_tf(const SearchContext& search, const index::FileNorms& file,
                     std::span<const index::Posting> postings);
float mean_chunk_length(const SearchContext& search, index::ContentKind kind);

/// Returns the name of the type that a symbol belongs to, or that it is.
std::string_view owner_of(const Section& symbol);

}  // namespace silica::search
