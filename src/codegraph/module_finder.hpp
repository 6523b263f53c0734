#pragma once

#include <initializer_list>
#include <map>
#include <set>
#include <string>

#include "codegraph/file_list.hpp"
#include "util/json.hpp"

namespace silica::codegraph {

/// A search appends these endings to a module's path, in order, until one gives a file.
using Endings = std::initializer_list<std::string_view>;

/// Provides the file searches that import resolvers share. It caches them, because thousands of files may import the
/// same module.
class ModuleFinder {
 public:
  explicit ModuleFinder(FileList& files) : files_(files) {}

  FileList& files() const { return files_; }

  /// Tells whether a module's path may start at `root`, which is empty or a folder with its final slash.
  using RootTest = bool (*)(FileList& files, std::string_view root);
  static bool any_root(FileList& /*files*/, std::string_view /*root*/) { return true; }

  /// Finds the file at `path`, relative to `folder`.
  SourceFiles relative_to_folder(std::string_view folder, std::string_view path, Endings endings) const;
  /// Finds the file whose path ends in `path` and that is closest to the importer; the shortest path breaks ties. Its
  /// root must pass `is_root`, or be an ancestor of the importer and pass `is_ancestor_root`.
  SourceFiles nearest(const SourceFile& importer, std::string_view path, Endings endings, RootTest is_root = any_root,
                      RootTest is_ancestor_root = nullptr);
  /// Searches from the project's root and then for the nearest match, because the real search path is unknown.
  SourceFiles on_search_path(const SourceFile& importer, std::string_view path, Endings endings,
                             RootTest is_root = any_root);
  /// Searches the importer's folder before the search path.
  SourceFiles beside_or_on_search_path(const SourceFile& importer, std::string_view path, Endings endings);

  using Projects = std::multimap<std::string, std::string, std::less<>>;
  /// Maps each project name, as `name_in` reads it from a manifest such as go.mod, to the manifest's folder.
  const Projects& projects(std::string_view manifest, std::string (*name_in)(std::string_view text));

  /// Returns a JSON file, which may have comments and trailing commas. It is null if it is missing or broken.
  const Json& json_file(std::string_view path);

  using Names = std::set<std::string_view>;
  /// Returns the names that a file's imports bind. Every call for one file must pass the same `name_of`.
  const Names& bound_in(const SourceFile& file, std::string_view (*name_of)(const SourceFile&, const EdgeView&));

 private:
  /// Returns the files below `folder` whose path is an accepted root followed by `suffix`, shortest first.
  const SourceFiles& ending_below(std::string_view suffix, std::string_view folder, RootTest is_root);

  FileList& files_;
  std::map<RootTest, std::map<std::pair<std::string, std::string>, SourceFiles>> ending_below_;
  std::map<std::string, Projects> projects_;
  std::map<std::string, Json> json_files_;
  std::map<const SourceFile*, Names> bound_in_;
};

}  // namespace silica::codegraph
