#pragma once

#include <map>
#include <optional>

#include <mutex>
#include "extract/loader.hpp"
#include "index/snapshot.hpp"

namespace silica::search {

/// A file as the index knows it, with the text that is on disk now.
struct LoadedDocument {
  std::string path;
  index::FileRecord record;
  Document document;  ///< It has no edges or comments.
  std::vector<index::Chunk> chunks;
};

/// Reads the files of one search, each once. Nothing is shown from a file that it has not checked against the disk.
class DocumentCache {
 public:
  DocumentCache(const index::Snapshot& snapshot, const extract::Loader& loader)
      : snapshot_(snapshot), loader_(loader) {}

  /// Returns null if the file has changed since it was indexed.
  const LoadedDocument* open(index::FileRef ref);
  /// Returns the files for which `open` returned null.
  const std::vector<index::FileRef>& changed() const { return changed_; }

 private:
  std::optional<LoadedDocument> read(index::FileRef ref) const;

  const index::Snapshot& snapshot_;
  const extract::Loader& loader_;
  std::mutex mutex_;
  std::map<index::FileRef, std::optional<LoadedDocument>> files_;
  std::vector<index::FileRef> changed_;
};

}  // namespace silica::search
