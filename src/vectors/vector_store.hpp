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

/// The stored vectors of one model at one moment.
struct VectorSet {
  struct Place {
    const VectorFile* file;
    VectorEntry entry;
  };

  std::map<std::string, std::shared_ptr<const VectorFile>> files;  ///< By name.
  std::map<std::string, FileStat> damaged;
  std::unordered_map<uint64_t, Place> places;  ///< By entry key.
  size_t dimensions = 0;

  bool exists() const { return !files.empty() || !damaged.empty(); }
};

/// A folder of vector files. There is no manifest: each file is valid alone, and what is lost is only made again.
class VectorStore {
 public:
  VectorStore(const workspace::Workspace& workspace, Storage& storage, uint64_t identity);

  /// The same object for as long as the folder is unchanged.
  std::shared_ptr<const VectorSet> load();

  bool has_folder() const { return is_folder(folder_); }

  /// The rest is for the holder of this lock.
  std::optional<FolderLock> lock(std::chrono::milliseconds timeout, const std::stop_token& stop);
  void write(VectorFileBuilder& builder);
  /// Rewrites the files that are mostly dead, and small ones once they are many. Removes what is damaged.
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
