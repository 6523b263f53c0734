#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace silica {

struct WriteNoteRequest {
  std::string path;  ///< `.md` is added if it is missing.
  std::string body;
  std::string frontmatter;  ///< A JSON object, as text; or empty.
  std::string expect_version;
  bool create_only = false;
  std::stop_token stop = {};  ///< A stop that is requested through it makes the call throw `Stopped`.
  // With any of these, the rest of the note stays as it is.
  bool append = false;       ///< The body goes at the end of the note, or of the section.
  std::string section = {};  ///< The body replaces what is under this heading. `Parent#Child` picks one of several.
  std::string replace = {};  ///< The body replaces this text, which the note or the section must have once.
  std::string set = {};      ///< A JSON object, as text, to merge into the front matter. Null removes a key.

  bool is_edit() const { return append || !section.empty() || !replace.empty() || !set.empty(); }
};

struct LintEntry {
  std::string kind;  ///< `structure`, `excluded` or `unresolved_link`.
  std::string target;
  uint32_t line = 0;
};

struct WriteNoteReply {
  std::string root;
  std::string path;
  std::string version;
  bool created = false;
  std::string via;  ///< `disk` or `obsidian`.
  std::vector<LintEntry> lint;
  size_t lines_removed = 0;  ///< Lines of the old note that the new one lacks.
  /// The first and last line, in the old note, of the first 20 runs of those.
  std::vector<std::array<uint32_t, 2>> removed;
  std::optional<std::string> previous_path;  ///< A private copy of the old note, unless the write only added lines.
  std::optional<uint32_t> edited_line = {};  ///< After an edit, the first line that differs.
};

/// Asks for a part of a long list.
struct PageRequest {
  std::optional<int64_t> limit;  ///< With neither this nor a cursor, a list of links is whole.
  std::string cursor;
  std::stop_token stop = {};  ///< A stop that is requested through it makes the call throw `Stopped`.
};

/// Says which part of a list a reply has.
struct Page {
  std::string root;
  size_t total = 0;
  std::optional<std::string> next_cursor;
};

struct LinksRequest {
  std::string name;                   ///< A note, as a link would name it.
  std::stop_token stop = {};          ///< A stop that is requested through it makes the call throw `Stopped`.
  std::optional<int64_t> limit = {};  ///< These two are as in a PageRequest.
  std::string cursor = {};
};

struct LinksReply {
  std::vector<std::string> paths;
  std::optional<Page> page = {};  ///< It is set if a page was asked for.
};

struct OrphansReply {
  std::string root;
  size_t total = 0;
  std::vector<std::string> orphans;  ///< The first 200, or the page that was asked for.
  std::optional<std::string> next_cursor = {};
};

struct UnresolvedLink {
  std::string source;
  std::string target;
};

struct UnresolvedReply {
  std::vector<UnresolvedLink> links;
  std::optional<Page> page = {};  ///< It is set if a page was asked for.
};

}  // namespace silica
