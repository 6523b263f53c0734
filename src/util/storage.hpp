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
    durable,  ///< The file is synced, so it survives a power cut.
    create,   ///< Like `durable`, but fails with `file_exists` instead of replacing a file.
    cache,    ///< The file is not synced, because its readers verify it and can rebuild it.
  };

  AtomicFile(Storage& storage, std::string path, uint32_t mode = k_private_file);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void append(std::string_view bytes) { output_->append(bytes); }
  void copy_permissions(const FileInfo& model) { output_->copy_permissions(model); }
  /// Does the slow part of a commit early, so that the caller can make a last check right before the rename.
  void sync();
  void commit(Commit how = Commit::durable);
  /// Commits to a different path, which must be on the same file system.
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

/// Like `write_file`, but copies the mode, owner and attributes of `model`.
void write_file_like(Storage& storage, const std::string& path, std::string_view bytes, const FileInfo& model,
                     AtomicFile::Commit how = AtomicFile::Commit::durable);

/// Removes the temporary files that killed processes left behind. `write_file_like` calls this first, and so does
/// `write_file` unless it writes a cache.
void remove_abandoned_files(Storage& storage, const std::string& folder);

/// Removes a file, or a folder with all that is in it. Links are removed, not followed.
void remove_tree(Storage& storage, const std::string& path);

/// Removes a file that is harmless to leave behind. A failure is only logged.
void discard(Storage& storage, const std::string& path) noexcept;

}  // namespace silica::inline util
