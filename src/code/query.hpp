#pragma once

#include <tree_sitter/api.h>

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "code/language.hpp"
#include "document/document.hpp"

namespace silica::code {

/// What a capture's name says of its node.
enum class CaptureKind : uint8_t {
  none,
  definition,
  name,
  declarator,
  scope,
  body,
  docstring,
  comment,
  decorator,
  clause,
  items,
  package,
  base,
  call,
  receiver,
  object,
  call_token,
  export_name,
  import_default,
  import,
  import_list,
  import_member,
  import_alias,
};
constexpr size_t k_capture_kind_count = static_cast<size_t>(CaptureKind::import_alias) + 1;

/// A language's query file, compiled.
class SymbolQuery {
 public:
  /// Compiled on first use, and shared by all threads.
  static const SymbolQuery& of(const Language& language);

  explicit SymbolQuery(const Language& language);

  const TSQuery* get() const { return query_.get(); }
  CaptureKind capture_kind(uint32_t capture) const { return captures_[capture].capture_kind; }
  SectionKind kind(uint32_t capture) const { return captures_[capture].kind; }
  /// Whether the match meets its pattern's predicates, which tree-sitter leaves to its caller.
  bool accepts(const TSQueryMatch& match, std::string_view text) const;

 private:
  struct Capture {
    CaptureKind capture_kind = CaptureKind::none;
    SectionKind kind = SectionKind::text;
  };
  struct Predicate {
    enum class Test { any_of, not_any_of, upper_case, capitalised };
    Test test;
    uint32_t capture;
    std::vector<std::string_view> values;

    bool holds(std::string_view text) const;
  };

  std::vector<Predicate> read_predicates(uint32_t pattern) const;

  std::unique_ptr<TSQuery, decltype(&ts_query_delete)> query_{nullptr, ts_query_delete};
  std::vector<Capture> captures_;
  std::vector<std::vector<Predicate>> predicates_;
};

/// Kept within `text`, past which the parser may have been given a line end.
inline Range range_of(TSNode node, std::string_view text) {
  const auto size = static_cast<uint32_t>(text.size());
  return {std::min(ts_node_start_byte(node), size), std::min(ts_node_end_byte(node), size)};
}

}  // namespace silica::code
