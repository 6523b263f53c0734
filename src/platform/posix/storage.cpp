#include "platform/storage.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>

#include "platform/path.hpp"
#include "platform/posix/descriptors.hpp"
#include "platform/posix/system.hpp"
#include "platform/stream.hpp"

namespace silica::inline platform {

namespace {

class DiskOutput final : public Storage::Output {
 public:
  DiskOutput(std::string path, uint32_t mode)
      : path_(std::move(path)), file_(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode)) {
    if (!file_) throw last_failure("create a file in", parent_path(path_));
  }

  void append(std::string_view bytes) override {
    if (const auto error = Stream(file_.get()).write(bytes)) throw SystemError("write to", parent_path(path_), error);
  }

  void copy_permissions(const FileInfo& model) override {
    if (fchown(file_.get(), model.owner, model.group) != 0) {
      [[maybe_unused]] const int refused = fchown(file_.get(), -1, model.group);
    }
    for (const auto& [name, value] : model.attributes) write_attribute(file_.get(), name, value);
    // Ignore failure: a file system without modes gives all files the same one.
    fchmod(file_.get(), static_cast<mode_t>(model.mode & 07777));
  }

  void sync() override {
    if (sync_to_disk(file_.get()) != 0) throw last_failure("write to", parent_path(path_));
  }

 private:
  std::string path_;
  Handle file_;
};

class DiskStorage final : public Storage {
 public:
  std::unique_ptr<Output> create(const std::string& path, uint32_t mode) override {
    return std::make_unique<DiskOutput>(path, mode);
  }

  void rename(const std::string& from, const std::string& to, bool replace) override {
    if ((replace ? std::rename(from.c_str(), to.c_str()) : rename_exclusively(from, to)) == 0) return;
    // NFS and old kernels cannot rename exclusively, but link() also fails if the target exists.
    const bool is_unsupported = !replace && (errno == EINVAL || errno == ENOSYS || errno == ENOTSUP);
    if (!is_unsupported || link(from.c_str(), to.c_str()) != 0) throw last_failure("write", to);
    remove(from);
  }

  void remove(const std::string& path) override {
    if (std::remove(path.c_str()) != 0 && errno != ENOENT) throw last_failure("remove", path);
  }

  void make_folders(const std::string& path, uint32_t mode) override {
    if (path.empty() || is_folder(path)) return;
    make_folders(std::string(parent_path(path)), mode);
    if (mkdir(path.c_str(), static_cast<mode_t>(mode)) != 0 && errno != EEXIST)
      throw last_failure("make the folder", path);
  }

  void sync_folder(const std::string& path) override {
    // Some file systems cannot sync a folder, and say so with EINVAL.
    if (sync_to_disk(Directory(path).native()) != 0 && errno != EINVAL) throw last_failure("write to", path);
  }
};

}  // namespace

Storage& disk_storage() {
  static DiskStorage storage;
  return storage;
}

}  // namespace silica::inline platform
