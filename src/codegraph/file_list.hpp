#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "codegraph/source_file.hpp"

namespace silica::codegraph {

/// Import resolvers see a project only through this interface, so that they work without an index. Each list is sorted
/// by path and lives as long as the FileList.
class FileList {
 public:
  virtual ~FileList() = default;

  /// Returns null if there is no such source file.
  virtual const SourceFile* find(std::string_view path) = 0;
  /// Returns the files directly in `folder`.
  virtual const SourceFiles& in_folder(std::string_view folder) = 0;
  /// Returns the files whose path ends in `suffix`, comparing whole path components.
  virtual const SourceFiles& ending_in(std::string_view suffix) = 0;
  /// Returns the files that declare this dotted package or namespace.
  virtual const SourceFiles& in_package(std::string_view package) = 0;
  /// Returns the files that may define a symbol of this name. The list can have false positives.
  virtual const SourceFiles& files_defining(std::string_view name) = 0;
  /// Returns nothing if the file has changed since it was indexed.
  virtual std::optional<std::string> text_of(const SourceFile& file) const = 0;
};

}  // namespace silica::codegraph
