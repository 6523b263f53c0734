#pragma once

#include <chrono>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "code/language.hpp"
#include "document/document.hpp"

namespace silica::code {

struct Definition {
  SectionKind kind;
  uint16_t pattern;  ///< The earlier pattern wins when two match the same name.
  Range node;
  Range name;
  Range scope;          ///< The scope names the owning type of an out-of-line definition.
  uint32_t body_begin;  ///< This is the node's end if the definition has no body.
  bool is_clause;       ///< Consecutive clauses of the same name form one symbol.
};

/// Holds what a language's query finds in one file, unsorted.
struct ParsedSymbols {
  std::vector<Definition> definitions;
  std::vector<Range> comments;
  std::vector<Range> docstrings;
  std::vector<Range> decorators;
  std::vector<Edge> edges;
  std::string package;
  std::vector<Range> items;  ///< The content of these brackets is parsed again as top-level code.
};

/// Parses the text and runs the query. Returns nothing if it exceeds `time_limit` or is stopped.
std::optional<ParsedSymbols> find_in_source(const Language& language, std::string_view text,
                                            std::chrono::milliseconds time_limit, const std::stop_token& stop);

}  // namespace silica::code
