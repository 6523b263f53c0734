#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace silica {

struct WriteNoteRequest {
  std::string path;  ///< `.md` is added if it is missing.
  std::string body;
  std::string frontmatter;  ///< A JSON object, as text; or empty.
  std::string expect_version;
  bool create_only = false;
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
};

struct LinksRequest {
  std::string name;  ///< A note, as a link would name it.
};

struct LinksReply {
  std::vector<std::string> paths;
};

struct OrphansReply {
  std::string root;
  size_t total = 0;
  std::vector<std::string> orphans;  ///< The first 200.
};

struct UnresolvedLink {
  std::string source;
  std::string target;
};

struct UnresolvedReply {
  std::vector<UnresolvedLink> links;
};

}  // namespace silica
