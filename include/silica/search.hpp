#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "silica/filters.hpp"
#include "silica/source_line.hpp"
#include "silica/status.hpp"

namespace silica {

struct SearchRequest {
  std::string query;
  std::string folder;  ///< A folder or a file. It is searched even if a rule leaves it out.
  int64_t k = 5;
  int64_t per_doc = 2;
  int64_t width = 600;
  std::vector<std::string> queries;  ///< Each is ranked alone and fused with `query` by rank.
  std::vector<std::string> globs;    ///< In .gitignore's syntax. A file must match one, and none that starts with `!`.
  std::string kind;                  ///< `code`, `docs` or `tests`; empty for all.
  bool explain = false;
  std::stop_token stop = {};        ///< A stop that is requested through it makes the call throw `Stopped`.
  std::string working_folder = {};  ///< A path that is not found from the root is tried from this absolute one.
  bool excerpts = false;            ///< Give each hit an `excerpt`.
  bool lift_per_doc = false;        ///< A pasted issue, log or trace may take more than `per_doc` hits from one file.
  Filters filters = {};
};

struct Hit {
  std::string path;
  std::string section;
  std::string kind;  ///< Of a symbol; empty in prose.
  uint32_t line = 0;
  std::string version;
  double score = 0;
  std::vector<std::string> matched_terms;
  double coverage = 0;
  std::string window;
  std::optional<std::array<uint32_t, 2>> span;
  std::vector<std::array<uint32_t, 2>> marks;               ///< The matches, as byte ranges in `window`.
  std::vector<std::pair<std::string, double>> explanation;  ///< If asked for: each signal's part of `score`.
  std::optional<double> dense;                              ///< Its cosine with the query.
  /// Both are set if the hit is in a sidecar whose source has changed since.
  std::optional<std::string> source;
  std::optional<SourceState> source_state;
  /// The lines to show to a reader. The further a hit is below the best, the fewer they are.
  std::vector<SourceLine> excerpt = {};
  std::optional<std::array<uint32_t, 2>> section_span = {};  ///< The lines of the whole symbol, heading or page.
  bool is_minor = false;                       ///< It is so far below the best that its excerpt is one short line.
  std::optional<std::string> page_label = {};  ///< The number printed on its page, if that is not the physical one.
  std::optional<SourceLine> header = {};       ///< The first row of the table that it lies in.
};

struct DocumentHit {
  std::string path;
  double score = 0;
  std::vector<std::string> matched_terms;
  double coverage = 0;
  std::optional<uint32_t> line;  ///< Of its best hit.
  std::optional<double> dense;   ///< Of its nearest unit.
};

struct SearchScope {
  std::string folder;
  size_t docs = 0;
  size_t unconverted = 0;
  size_t failed = 0;
  size_t excluded = 0;       ///< Files with text that a rule, their type or a limit leaves out.
  size_t excluded_dirs = 0;  ///< Folders that are not entered. Their files are in no count.
};

struct DenseStatus {
  std::string state = "off";  ///< Or `warming`, `failed`, `no_vectors`, `consent_required` or `ready`.
  std::string hint;
  std::optional<size_t> docs;  ///< Files that have their vectors.
  size_t pending = 0;          ///< Files that lack them.
};

/// How a pasted issue, log or trace was read. Each list has its strongest few items.
struct UnderstoodReport {
  std::string title;
  std::vector<std::pair<std::string, size_t>> lines;  ///< How many lines are prose, code, trace, error and template.
  std::vector<std::string> words;
  std::vector<std::string> symbols;  ///< It names these symbols of the root.
  std::vector<std::string> files;
  std::vector<std::string> frames;  ///< These frames lie in the root. They are `path:line`, innermost first.
  std::vector<std::string> errors;
};

struct SearchReply {
  std::string root;
  std::string query;
  std::vector<std::string> queries;
  std::vector<Hit> hits;
  std::vector<DocumentHit> documents;
  size_t candidates = 0;
  std::vector<std::string> terms_absent;
  std::optional<std::vector<std::string>> terms_absent_in_scope;
  std::map<std::string, std::vector<std::string>> suggestions;  ///< For absent terms: the nearest words in the root.
  bool phrases_truncated = false;  ///< The search for a quoted phrase stopped at its limit.
  SearchScope scope;
  DenseStatus dense;
  IndexStatus index;
  std::vector<std::string> phrases_absent;          ///< Quoted phrases that no searched text holds.
  bool query_truncated = false;                     ///< A query was over the limit, and was shortened.
  bool is_report = false;                           ///< The query was ranked as a pasted issue, log or trace.
  std::optional<UnderstoodReport> understood = {};  ///< It is set for such a query, with `explain`.
  std::string hint = {};  ///< The query has another tool's operator, and this names our filter.
};

}  // namespace silica
