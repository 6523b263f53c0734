#pragma once

#include "rank/nearness.hpp"
#include "rank/texts.hpp"

namespace silica {

struct PhrasePresence {
  enum class State { present, absent, unknown };

  State state = State::absent;
  FileRef file;  ///< This and `match` are set if it is present.
  Phrase::Match match;
};

/// Looks for a phrase that no single unit holds as it stands. It may still run from one unit or page into the next, or
/// have a word that the text breaks with a hyphen. The text that is read is taken off `bytes_left`.
PhrasePresence find_phrase_in_files(const SearchContext& search, Texts& texts, const FileFilter& admits, size_t phrase,
                                    size_t& bytes_left);

}  // namespace silica
