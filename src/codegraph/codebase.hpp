#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "code/language.hpp"
#include "extract/loader.hpp"
#include "index/snapshot.hpp"
#include "index/term_key.hpp"

namespace silica::codegraph {

/// A file's symbols and edges, decoded from the index on first use.
class SourceFile {
 public:
  SourceFile(std::string path, const StructureView& stored, std::optional<index::FileRef> ref);

  const std::string& path() const { return path_; }
  /// Unset for a file that is not indexed.
  std::optional<index::FileRef> ref() const { return ref_; }
  /// Null if it was not parsed.
  const code::Language* language() const { return language_; }
  std::string_view package() const { return stored_.package; }
  const std::vector<Section>& symbols() const;
  const std::vector<EdgeView>& edges() const;

  /// A symbol of this name that is no member of a type; null if it has none.
  const Section* find_top(std::string_view name) const;
  /// The innermost that holds the line and passes the test.
  const Section* symbol_at(uint32_t line, bool (*test)(SectionKind) = is_symbol) const;
  /// Whether only modules enclose it.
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

/// The index as a set of source files. Lists are in path order. It lives for one call, on one thread.
class Codebase {
 public:
  Codebase(const index::Snapshot& snapshot, const extract::Loader& loader) : snapshot_(snapshot), loader_(loader) {}

  /// Makes `document` the file at `path`, whether that is indexed or not. Call it once.
  const SourceFile& overlay(const std::string& path, const Document& document);

  /// Null if no such source file is indexed.
  const SourceFile* find(std::string_view path);
  const SourceFiles& look_up(index::Lookup lookup, std::string_view name);
  /// The files in which a symbol may have this name.
  const SourceFiles& files_defining(std::string_view name);
  const SourceFiles& in_folder(std::string_view folder);
  /// Those whose path ends in these whole names.
  const SourceFiles& ending_in(std::string_view suffix);

  /// Judges what stands before a suffix in a path: nothing, or a folder with its slash.
  using RootTest = bool (*)(Codebase& code, std::string_view root);
  /// Those below `folder` whose path is a root that passes the test and then `suffix`. The shortest come first.
  const SourceFiles& ending_in(std::string_view suffix, std::string_view folder, RootTest test);

  using Projects = std::multimap<std::string, std::string, std::less<>>;
  /// The folders that have a file such as go.mod, by the name that `name_in` reads from it.
  const Projects& projects(std::string_view manifest, std::string (*name_in)(std::string_view text));

  using Names = std::set<std::string_view>;
  /// The names that a file's imports bind, as `name_of` gives them.
  const Names& bound_in(const SourceFile& file, std::string_view (*name_of)(const SourceFile&, const EdgeView&));

  /// Nothing if the file has changed since it was indexed.
  std::optional<std::string> text_of(const SourceFile& file) const;
  /// Of the files that were looked at, those that are no longer as they were indexed.
  std::vector<index::FileRef> changed() const;

 private:
  const SourceFile* open(index::FileRef ref);
  SourceFiles open_all(const std::vector<index::FileRef>& refs);
  void list_paths();

  const index::Snapshot& snapshot_;
  const extract::Loader& loader_;
  std::string overlay_;
  std::map<std::string, SourceFile, std::less<>> files_;
  struct FilesByBasename {
    std::vector<index::FileRef> refs;
    bool is_sorted = false;  ///< By their paths read backwards, so that those with one ending stand together.
  };
  std::unordered_map<std::string_view, FilesByBasename> by_name_;
  std::unordered_map<std::string_view, std::vector<index::FileRef>> by_folder_;
  // Thousands of importers may ask the same, so each answer is kept.
  std::map<std::string, SourceFiles> with_word_, files_defining_, in_folder_, ending_in_;
  std::map<RootTest, std::map<std::pair<std::string, std::string>, SourceFiles>> ending_below_;
  std::map<std::string, Projects> projects_;
  std::map<const SourceFile*, Names> bound_in_;
};

}  // namespace silica::codegraph
