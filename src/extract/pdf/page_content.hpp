#pragma once

#include <string>
#include <vector>

#include "extract/pdf/gibberish.hpp"
#include "extract/pdf/page_layout.hpp"

namespace poppler {
class page;  // NOLINT(readability-identifier-naming)
}

namespace silica::extract {

/// What a page shows, positioned as displayed, that is, after the page's rotation.
struct PageContent {
  std::vector<PlacedWord> words;       ///< They are in poppler's order.
  std::vector<PlacedWord> tick_boxes;  ///< These are the boxes of a form.
  std::vector<Box> rules;              ///< A rule is a level or upright line, with no thickness.
  std::vector<std::string> comments;   ///< Each is a line of text that says what it is.
  GuessedGlyphs guessed;
  bool is_damaged = false;  ///< The file lacks what the page should show.
};

/// Call it only in a child process.
PageContent content_of(const poppler::page& page);

}  // namespace silica::extract
