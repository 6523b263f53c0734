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
  uint16_t pattern;  ///< Of two patterns that match one name, the earlier wins.
  Range node;
  Range name;
  Range scope;          ///< The type that it is declared for, when it stands outside that type.
  uint32_t body_begin;  ///< The node's end if it has no body.
  bool is_clause;       ///< With the clauses of the same name that follow it, it is one symbol.
};

/// What a language's query finds in one file, in no order.
struct ParsedSymbols {
  std::vector<Definition> definitions;
  std::vector<Range> comments;
  std::vector<Range> docstrings;
  std::vector<Range> decorators;
  std::vector<Edge> edges;
  std::string package;
  std::vector<Range> items;  ///< Brackets whose content is to be parsed as if it stood at the top.
};

/// Parses and runs the query; nothing if that takes longer than `time_limit`, or is stopped.
std::optional<ParsedSymbols> find_in_source(const Language& language, std::string_view text,
                                            std::chrono::milliseconds time_limit, const std::stop_token& stop);

}  // namespace silica::code
