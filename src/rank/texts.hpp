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
  size_t changed_count() const { return changed_count_; }

 private:
  std::optional<OpenFile> read(FileRef ref) const;

  const Snapshot& snapshot_;
  const Loader& loader_;
  std::mutex mutex_;
  std::map<FileRef, std::optional<OpenFile>> files_;
  size_t changed_count_ = 0;
};

}  // namespace silica
