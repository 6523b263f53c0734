#pragma once

#include <span>
#include <vector>

#include "code/layout.hpp"

namespace silica::code {

/// Holds where a parse with errors disagrees with the layout of its text.
struct Gaps {
  std::vector<uint32_t> lines;     ///< At these lines, in order, a definition seems to be lost or misplaced.
  size_t wrong_ends = 0;           ///< This counts the definitions that do not end with their construct.
  std::vector<Construct> damaged;  ///< These top-level constructs are worth a repair.
  std::vector<uint32_t> sound;     ///< The constructs that begin at these lines, in order, need none.

  size_t count() const { return lines.size() + wrong_ends; }
};

/// `blanked` is what a repair took out of the text before it was parsed.
Gaps find_gaps(const Language& language, const Layout& layout, const ParsedSymbols& parsed,
               std::span<const Range> blanked = {});

/// Guesses from the words alone whether a construct defines a type or a function.
bool looks_like_definition(const Language& language, const Layout& layout, const Construct& construct,
                           bool in_function = false);

}  // namespace silica::code
