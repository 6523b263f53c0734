#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "silica/notes.hpp"

namespace silica::engine {

/// The last row that a page served. Files that come or go between pages thus do not shift the rest.
struct Cursor {
  std::string path;
  uint64_t number = 0;  ///< This is the row's line, or its place in a list that has no order of paths.

  /// An empty text gives the cursor before all rows. Throws `bad_argument`.
  static Cursor parse(std::string_view text);
  /// The text needs no quotes in a shell.
  std::string text() const;
};

struct PageRange {
  size_t begin = 0;
  size_t end = 0;
  Page page;
};

/// Returns the part of a list of `total` rows that the request asks for.
PageRange page_of_list(const std::string& root, size_t total, const PageRequest& request);

}  // namespace silica::engine
