#pragma once

#include <map>
#include <optional>

#include <mutex>
#include "extract/loader.hpp"
#include "index/snapshot.hpp"

namespace silica {

/// A file as the index knows it, with the text that is on disk now.
struct LoadedDocument {
  std::string path;
  FileRecord record;
  Document document;  ///< Without edges or comments.
  std::vector<Chunk> chunks;
};

/// Reads the files of one search, each once. Nothing is shown from a file that it has not checked against the disk.
class DocumentCache {
 public:
  DocumentCache(const Snapshot& snapshot, const Loader& loader) : snapshot_(snapshot), loader_(loader) {}

  /// Null if the file has changed since it was indexed.
  const LoadedDocument* open(FileRef ref);
  /// The files for which it was null.
  const std::vector<FileRef>& changed() const { return changed_; }

 private:
  std::optional<LoadedDocument> read(FileRef ref) const;

  const Snapshot& snapshot_;
  const Loader& loader_;
  std::mutex mutex_;
  std::map<FileRef, std::optional<LoadedDocument>> files_;
  std::vector<FileRef> changed_;
};

}  // namespace silica
