#pragma once

#include "search/ranked_chunk.hpp"
#include "search/rerank/phrase_presence.hpp"

namespace silica::search {

struct CheckedPhrases {
  std::vector<RankedChunk> chunks;
  std::vector<std::string> absent;  ///< No file that passes the filter holds these phrases.
  bool is_truncated = false;        ///< More text had a phrase's words than could be read.
};

/// Retrieval credits each chunk that has a phrase's words. This reads the best of those, and leaves the credit only
/// where the phrase really is.
CheckedPhrases check_phrases(const SearchContext& search, DocumentCache& documents, const FileFilter& filter,
                             size_t hits, std::vector<RankedChunk> chunks);

}  // namespace silica::search
