#pragma once

#include "search/document_cache.hpp"
#include "search/retrieve/dense_candidates.hpp"

namespace silica::search {

struct PhrasePresence {
  enum class State { present, absent, unknown };

  State state = State::absent;
  index::FileRef file;  ///< This and `match` are set if it is present.
  Phrase::Match match;
};

/// Looks for a phrase that no single chunk holds as it stands. It may still run from one chunk or page into the next,
/// or have a word that the text breaks with a hyphen. The text that is read is taken off `bytes_left`.
PhrasePresence find_phrase_in_files(const SearchContext& search, DocumentCache& documents, const FileFilter& filter,
                                    size_t phrase, size_t& bytes_left);

}  // namespace silica::search
