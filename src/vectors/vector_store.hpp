#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <unordered_map>
#include <unordered_set>

#include "platform/lock.hpp"
#include "util/storage.hpp"
#include "vectors/vector_file.hpp"
#include "workspace/workspace.hpp"

namespace silica::vectors {

/// A snapshot of one model's stored vectors.
struct VectorSet {
  struct Place {
    const VectorFile* file;
    VectorEntry entry;
  };

  std::map<std::string, std::shared_ptr<const VectorFile>> files;  ///< Keyed by file name.
  std::map<std::string, FileStat> damaged;
  std::unordered_map<uint64_t, Place> places;  ///< Keyed by VectorEntry::key.
  size_t dimensions = 0;

  bool exists() const { return !files.empty() || !damaged.empty(); }
};

/// A folder of vector files. It needs no manifest, since each file is valid alone and lost vectors can be recomputed.
class VectorStore {
 public:
  VectorStore(const workspace::Workspace& workspace, Storage& storage, uint64_t identity);

  /// Returns the same object for as long as the folder is unchanged.
  std::shared_ptr<const VectorSet> load();

  bool has_folder() const { return is_folder(folder_); }

  /// Only the holder of this lock may call the methods below.
  std::optional<FolderLock> lock(std::chrono::milliseconds timeout, const std::stop_token& stop);
  void write(VectorFileBuilder& builder);
  /// Rewrites files that are mostly dead rows, merges small files once there are many, and removes damaged ones.
  void compact(const std::unordered_set<uint64_t>& live_keys);
  void clear();

 private:
  std::map<std::string, FileStat> list() const;

  Storage& storage_;
  std::string folder_;
  std::mutex mutex_;
  std::map<std::string, FileStat> listed_;
  std::shared_ptr<const VectorSet> loaded_ = std::make_shared<VectorSet>();
};

}  // namespace silica::vectors
