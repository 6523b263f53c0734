#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "codegraph/file_list.hpp"
#include "extract/loader.hpp"
#include "index/snapshot.hpp"
#include "index/term_key.hpp"

namespace silica::codegraph {

/// A Codebase presents an index snapshot as source files. It serves one request, on one thread.
class Codebase final : public FileList {
 public:
  Codebase(const index::Snapshot& snapshot, const extract::Loader& loader) : snapshot_(snapshot), loader_(loader) {}

  /// Uses `document` as the file at `path`, whether or not that file is indexed. It may be called only once.
  const SourceFile& overlay(const std::string& path, const Document& document);

  const SourceFile* find(std::string_view path) override;
  const SourceFiles& in_folder(std::string_view folder) override;
  const SourceFiles& ending_in(std::string_view suffix) override;
  const SourceFiles& in_package(std::string_view package) override { return look_up(index::Lookup::package, package); }
  const SourceFiles& files_defining(std::string_view name) override;
  std::optional<std::string> text_of(const SourceFile& file) const override;

  /// Returns the files that call, extend or import `name`.
  const SourceFiles& files_mentioning(std::string_view name) { return look_up(index::Lookup::mention, name); }
  size_t count_mentioning(std::string_view name) const;
  /// Returns the files that may have this name anywhere in their text.
  SourceFiles files_with_name(std::string_view name);
  bool is_test(const SourceFile& file) const;
  /// Returns the files that were opened here and have changed since they were indexed.
  std::vector<index::FileRef> changed() const;

 private:
  const SourceFiles& look_up(index::Lookup lookup, std::string_view name);
  const SourceFile* open(index::FileRef ref);
  SourceFiles open_all(std::vector<index::FileRef> refs);
  void list_paths();

  const index::Snapshot& snapshot_;
  const extract::Loader& loader_;
  std::string overlay_;
  std::map<std::string, SourceFile, std::less<>> files_;
  struct FilesByBasename {
    std::vector<index::FileRef> refs;
    bool is_sorted = false;  ///< Sorting by reversed path makes files with the same suffix adjacent.
  };
  std::unordered_map<std::string_view, FilesByBasename> by_name_;
  std::unordered_map<std::string_view, std::vector<index::FileRef>> by_folder_;
  // Results are cached, because thousands of importers may repeat a query.
  std::map<std::string, SourceFiles> with_word_, files_defining_, in_folder_, ending_in_;
};

}  // namespace silica::codegraph
