#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "silica/search.hpp"
#include "silica/source_line.hpp"

namespace silica {

struct FindRequest {
  /// A literal, which must be whole at each end that is a word character.
  std::string pattern;
  bool substring = false;  ///< The literal may lie inside a word.
  bool regex = false;      ///< The pattern is in RE2's syntax, and matches within one line.
  bool ignore_case = false;
  bool symbol = false;  ///< The pattern is a target, as in a CodePackRequest, and the rows are that symbol's uses.
  std::string role;     ///< Only rows of this role: `definition`, `call`, `reference`, `import` or `implementation`.
  std::string folder;   ///< These three are as in a SearchRequest.
  std::vector<std::string> globs;
  std::string kind;
  int64_t context = 0;  ///< How many lines to show on each side of a match.
  bool count = false;   ///< Give `counts` in place of `matches`.
  int64_t limit = 200;
  std::string cursor;
  std::string working_folder;  ///< A path that is not found from the root is tried from this absolute one.
  std::stop_token stop = {};   ///< A stop that is requested through it makes the call throw `Stopped`.
  Filters filters = {};
};

struct Match {
  std::string path;
  SourceLine source;    ///< A very long line is cut around its match, with `…` at each cut.
  std::string section;  ///< The symbol, heading or page that holds the line.
  /// A symbol's use always has a role. Another match has one if it was asked for, or if it is a `definition`.
  std::string role;
  std::optional<bool> proven;  ///< A symbol's use is proven, or else only a match of its name.
  std::vector<SourceLine> context;
};

struct FileCount {
  std::string path;
  size_t count = 0;
};

struct FindReply {
  std::string root;
  size_t total = 0;  ///< This counts the matching lines of all pages.
  size_t files = 0;
  std::vector<Match> matches;  ///< They are in the order of path and line, with all proven ones first.
  std::optional<std::vector<FileCount>> counts;
  std::optional<std::string> next_cursor;
  std::optional<size_t> ruled_out;  ///< These lines have the symbol's name, but are shown to mean something else.
  std::string hint;                 ///< If nothing matched, this may say what would.
  SearchScope scope;
  IndexStatus index;
  size_t unread = 0;  ///< These pending files were not searched. A plain find reads all but documents from disk.
};

}  // namespace silica
