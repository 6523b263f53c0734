#pragma once

#include <memory>
#include <span>

#include "codegraph/file_list.hpp"
#include "codegraph/references/local_scopes.hpp"

namespace silica::codegraph {

/// A lexed file, with what has been worked out about its variables.
struct Unit {
  Unit(const SourceFile& source, std::string text) : file(source, std::move(text)), locals(file) {}

  LexedFile file;
  LocalScopes locals;
};

/// Reads and lexes the files of one request, each when it is first needed.
class LexedFiles {
 public:
  explicit LexedFiles(FileList& files) : files_(files) {}

  /// Gives the text of a file that the index may not have. The text must outlive this object.
  void overlay(const SourceFile& source, std::string_view text) { overlay_ = {&source, text}; }
  /// Returns null if the file has no language, or has changed since it was indexed.
  Unit* of(const SourceFile& source);
  /// Lexes, on all cores, those of the files that hold the name, and returns them. Earlier units may be dropped.
  std::vector<Unit*> with_name(std::span<const SourceFile* const> sources, std::string_view name);

 private:
  std::optional<std::string> text_of(const SourceFile& source) const;

  FileList& files_;
  std::pair<const SourceFile*, std::string_view> overlay_;
  std::unordered_map<const SourceFile*, std::unique_ptr<Unit>> units_;
  size_t bytes_ = 0;
};

}  // namespace silica::codegraph
