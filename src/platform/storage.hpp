#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "platform/file.hpp"

namespace silica::inline platform {

/// Every change that we make on disk passes through here, so that a test can fail any one call.
/// All calls throw SystemError.
class Storage {
 public:
  class Output {
   public:
    virtual ~Output() = default;
    virtual void append(std::string_view bytes) = 0;
    /// Copies the mode of `model` and, where permitted, its owner, group and extended attributes.
    virtual void copy_permissions(const FileInfo& model) = 0;
    virtual void sync() = 0;
  };

  virtual ~Storage() = default;
  /// Fails if the file exists. The umask applies to `mode`.
  virtual std::unique_ptr<Output> create(const std::string& path, uint32_t mode) = 0;
  /// Without `replace`, it fails with `file_exists` if `to` exists.
  virtual void rename(const std::string& from, const std::string& to, bool replace) = 0;
  /// Removes a file or an empty folder. A missing path is not an error.
  virtual void remove(const std::string& path) = 0;
  virtual void make_folders(const std::string& path, uint32_t mode) = 0;
  virtual void sync_folder(const std::string& path) = 0;
};

Storage& disk_storage();

constexpr uint32_t k_private_file = 0600;
constexpr uint32_t k_private_folder = 0700;
constexpr uint32_t k_users_file = 0666;
constexpr uint32_t k_users_folder = 0777;

}  // namespace silica::inline platform
