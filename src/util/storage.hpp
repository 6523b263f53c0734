#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "platform/storage.hpp"

namespace silica::inline util {

/// A file that appears whole or not at all: nothing is published until `commit`.
class AtomicFile {
 public:
  enum class Commit {
    durable,  ///< survives a power cut
    create,   ///< durable, and fails with `file_exists` rather than replace a file
    cache,    ///< not synced: its readers check it and can make it again
  };

  AtomicFile(Storage& storage, std::string path, uint32_t mode = k_private_file);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void append(std::string_view bytes) { output_->append(bytes); }
  void copy_permissions(const FileInfo& model) { output_->copy_permissions(model); }
  /// Does the slow part of a commit early, so that a last check can stand right before the rename.
  void sync();
  void commit(Commit how = Commit::durable);
  /// Under another path on the same file system.
  void commit_as(std::string path) {
    path_ = std::move(path);
    commit();
  }

 private:
  Storage& storage_;
  std::string path_;
  std::string temporary_;
  std::unique_ptr<Storage::Output> output_;
  bool is_synced_ = false;
};

void write_file(Storage& storage, const std::string& path, std::string_view bytes, AtomicFile::Commit how,
                uint32_t mode = k_private_file);

/// With the mode, the owner and the attributes that `model` has.
void write_file_like(Storage& storage, const std::string& path, std::string_view bytes, const FileInfo& model,
                     AtomicFile::Commit how = AtomicFile::Commit::durable);

/// Removes what killed processes left of their AtomicFiles. The two above do so first, unless they write a cache.
void remove_abandoned_files(Storage& storage, const std::string& folder);

/// Removes a file, or a folder with all that is in it. Links are removed, not followed.
void remove_tree(Storage& storage, const std::string& path);

/// Removes a file whose staying does no harm.
void discard(Storage& storage, const std::string& path) noexcept;

}  // namespace silica::inline util
