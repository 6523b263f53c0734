#pragma once

#include <tree_sitter/api.h>

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "code/language.hpp"
#include "document/document.hpp"

namespace silica::code {

/// A capture's name in a query file gives its node one of these meanings.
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
  misread,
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

/// A SymbolQuery is the compiled form of a language's query files.
class SymbolQuery {
 public:
  /// The query is compiled on first use and shared by all threads.
  static const SymbolQuery& of(const Language& language);

  explicit SymbolQuery(const Language& language);

  const TSQuery* get() const { return query_.get(); }
  CaptureKind capture_kind(uint32_t capture) const { return captures_[capture].capture_kind; }
  SectionKind kind(uint32_t capture) const { return captures_[capture].kind; }
  /// Checks the pattern's predicates, which tree-sitter leaves to its caller.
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

/// The range is clamped to `text`, because the parser may have been given an extra final newline.
inline Range range_of(TSNode node, std::string_view text) {
  const auto size = static_cast<uint32_t>(text.size());
  return {std::min(ts_node_start_byte(node), size), std::min(ts_node_end_byte(node), size)};
}

}  // namespace silica::code
