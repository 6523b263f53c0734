#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "code/language.hpp"
#include "document/codec.hpp"
#include "index/snapshot.hpp"

namespace silica::codegraph {

/// A SourceFile decodes a file's symbols and edges from the index on first use.
class SourceFile {
 public:
  SourceFile(std::string path, const StructureView& stored, std::optional<index::FileRef> ref);

  const std::string& path() const { return path_; }
  /// Returns nothing for a file that is not indexed.
  std::optional<index::FileRef> ref() const { return ref_; }
  /// Returns null if the file was not parsed.
  const code::Language* language() const { return language_; }
  std::string_view package() const { return stored_.package; }
  const std::vector<Section>& symbols() const;
  const std::vector<EdgeView>& edges() const;

  /// Returns the top-level symbol of this name, or null if there is none.
  const Section* find_top(std::string_view name) const;
  /// Returns the innermost symbol that contains the line and passes the test.
  const Section* symbol_at(uint32_t line, bool (*test)(SectionKind) = is_symbol) const;
  /// A symbol is top-level if only modules enclose it.
  bool is_top(const Section& symbol) const;

 private:
  std::string path_;
  StructureView stored_;
  std::optional<index::FileRef> ref_;
  const code::Language* language_;
  mutable std::optional<std::vector<Section>> symbols_;
  mutable std::optional<std::vector<EdgeView>> edges_;
  mutable size_t lookups_ = 0;
  mutable std::unordered_map<std::string_view, const Section*> tops_;
};

using SourceFiles = std::vector<const SourceFile*>;

}  // namespace silica::codegraph
