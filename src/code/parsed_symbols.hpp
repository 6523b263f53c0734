#pragma once

#include <chrono>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "code/language.hpp"
#include "document/document.hpp"
#include "platform/scheduling.hpp"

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
  std::vector<Range> items;    ///< The content of these brackets is parsed again as top-level code.
  std::vector<Range> misread;  ///< These keywords were taken for names.
  std::vector<Range> errors;   ///< These are the outermost errors, in order. A missing mark is the byte before it.
  std::vector<Range> long_literals;  ///< The literals of several lines are listed only if there are errors.
  uint32_t gap_line = 0;             ///< A definition may be missing at this line, unless it is 0.
};

/// A limit on the CPU time of the thread that makes it, so that a busy machine costs no file its symbols.
class Deadline {
 public:
  Deadline(std::chrono::milliseconds limit, std::stop_token stop)
      : earliest_(std::chrono::steady_clock::now() + limit),
        cpu_time_(thread_cpu_time() + limit),
        stop_(std::move(stop)) {}

  /// The wall clock is far cheaper to read, and never runs slower.
  bool has_passed() const {
    return stop_.stop_requested() || (std::chrono::steady_clock::now() > earliest_ && thread_cpu_time() > cpu_time_);
  }

 private:
  std::chrono::steady_clock::time_point earliest_;
  std::chrono::nanoseconds cpu_time_;
  std::stop_token stop_;
};

/// Parses the text and runs the query. Returns nothing once the deadline has passed. If `text` is a repair, names are
/// read from its `original`.
std::optional<ParsedSymbols> find_in_source(const Language& language, std::string_view text, const Deadline& deadline,
                                            std::string_view original = {});

/// Tells whether the text has no errors. It runs no query, and gives up soon after the first error.
bool parses_cleanly(const Language& language, std::string_view text, const Deadline& deadline);

/// Sorts the ranges, and joins those that touch.
std::vector<Range> merged(std::vector<Range> ranges);

}  // namespace silica::code
