#pragma once

#include <map>
#include <optional>

#include <mutex>
#include "extract/loader.hpp"
#include "index/snapshot.hpp"

namespace silica {

/// A file as the index knows it, with the text that is on disk now.
struct OpenFile {
  std::string path;
  FileRecord record;
  Document document;  ///< Without edges or comments.
  std::vector<Unit> units;
};

/// Reads the files of one search, each once. Nothing is shown from a file that it has not checked against the disk.
class Texts {
 public:
  Texts(const Snapshot& snapshot, const Loader& loader) : snapshot_(snapshot), loader_(loader) {}

  /// Null if the file has changed since it was indexed.
  const OpenFile* open(FileRef ref);
  /// The files for which it was null.
  const std::vector<FileRef>& changed() const { return changed_; }

 private:
  std::optional<OpenFile> read(FileRef ref) const;

  const Snapshot& snapshot_;
  const Loader& loader_;
  std::mutex mutex_;
  std::map<FileRef, std::optional<OpenFile>> files_;
  std::vector<FileRef> changed_;
};

}  // namespace silica
