#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include "search/report/weights.hpp"
#include "search/retrieve/search_context.hpp"
#include "util/strings.hpp"

namespace silica::search {

/// What a term is worth in a report. Rare words and repeated ones count for more.
struct ReportTerm {
  float in_chunk = 0;  ///< This weighs all parts together.
  float in_file = 0;
  float in_title = 0;
  float in_prose = 0;
};

/// A word of the report that may be the name of a symbol.
struct WrittenName {
  ByPart<float> certainty{};  ///< It is 1 where the word is written as a name, and less where it may be plain English.
  uint32_t term = 0;
  std::set<std::string_view> qualifiers;

  float best() const { return std::ranges::max(certainty); }
};

/// A path, a web address or a dotted name, which may name a file.
struct WrittenPath {
  std::vector<std::string> names;  ///< These are in lower case. An extension is a name of its own.
  uint32_t line = 0;               ///< A path may end in `:12`, and an address in `#L12`.
  bool is_in_title = false;
};

/// What was understood of a report. It points into the report's text.
struct Report {
  Report(std::string_view written, const SearchContext& search);

  bool is_one_line() const { return count_newlines(trim(text)) == 0; }

  std::string_view text;
  std::vector<TraceFrame> frames;
  ReportParts parts;
  std::vector<ReportTerm> terms;  ///< These are in the order of the query's terms.
  std::map<std::string_view, WrittenName> names;
  std::vector<WrittenPath> paths;
  ByPart<uint32_t> words{};  ///< These counts leave out stop words.
};

/// Cuts a path or a qualified name into the form of `WrittenPath::names`.
std::vector<std::string> path_names(std::string_view path);

}  // namespace silica::search
