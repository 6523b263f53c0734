#include "util/storage.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <sys/xattr.h>
#include <csignal>
#include <cstdio>

#include "util/error.hpp"
#include "util/file.hpp"
#include "util/hash.hpp"
#include "util/log.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"

namespace silica::inline util {
namespace {

class DiskOutput final : public Storage::Output {
 public:
  DiskOutput(std::string path, uint32_t mode)
      : path_(std::move(path)), file_(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode)) {
    if (!file_) throw SystemError("create a file in", parent_path(path_));
  }

  void append(std::string_view bytes) override {
    if (!write_all(file_.get(), bytes)) throw SystemError("write to", parent_path(path_));
  }

  void copy_permissions(const FileInfo& model) override {
    if (fchown(file_.get(), model.owner, model.group) != 0) {
      [[maybe_unused]] const int refused = fchown(file_.get(), -1, model.group);
    }
    for (const auto& [name, value] : model.attributes)
      fsetxattr(file_.get(), name.c_str(), value.data(), value.size(), 0);
    // A file system without modes refuses, and gives all files the same.
    fchmod(file_.get(), model.mode & 07777);
  }

  void sync() override {
    if (fsync(file_.get()) != 0) throw SystemError("write to", parent_path(path_));
  }

 private:
  std::string path_;
  Descriptor file_;
};

class DiskStorage final : public Storage {
 public:
  std::unique_ptr<Output> create(const std::string& path, uint32_t mode) override {
    return std::make_unique<DiskOutput>(path, mode);
  }

  void rename(const std::string& from, const std::string& to, bool replace) override {
    if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), replace ? 0 : RENAME_NOREPLACE) == 0) return;
    // NFS lacks RENAME_NOREPLACE, but a link fails in the same way.
    if (errno != EINVAL || link(from.c_str(), to.c_str()) != 0) throw SystemError("write", to);
    remove(from);
  }

  void remove(const std::string& path) override {
    if (std::remove(path.c_str()) != 0 && errno != ENOENT) throw SystemError("remove", path);
  }

  void make_folders(const std::string& path, uint32_t mode) override {
    if (path.empty() || is_folder(path)) return;
    make_folders(std::string(parent_path(path)), mode);
    if (mkdir(path.c_str(), mode) != 0 && errno != EEXIST) throw SystemError("make the folder", path);
  }

  void sync_folder(const std::string& path) override {
    // Some file systems cannot sync a folder, and say so with EINVAL.
    if (fsync(open_folder(path).get()) != 0 && errno != EINVAL) throw SystemError("write to", path);
  }
};

}  // namespace

Storage& disk_storage() {
  static DiskStorage storage;
  return storage;
}

AtomicFile::AtomicFile(Storage& storage, std::string path, uint32_t mode)
    : storage_(storage),
      path_(std::move(path)),
      temporary_(join_path(parent_path(path_), str_cat(".silica-", getpid(), '-', hex(random_number()), ".tmp"))),
      output_(storage.create(temporary_, mode)) {}

AtomicFile::~AtomicFile() {
  if (output_) discard(storage_, temporary_);
}

void AtomicFile::sync() {
  if (!std::exchange(is_synced_, true)) output_->sync();
}

void AtomicFile::commit(Commit how) {
  if (how != Commit::cache) sync();
  storage_.rename(temporary_, path_, how != Commit::create);
  output_.reset();
  if (how != Commit::cache) storage_.sync_folder(std::string(parent_path(path_)));
}

void write_file(Storage& storage, const std::string& path, std::string_view bytes, AtomicFile::Commit how,
                uint32_t mode) {
  // A cache's folder can be large, and has a sweep of its own.
  if (how != AtomicFile::Commit::cache) remove_abandoned_files(storage, std::string(parent_path(path)));
  AtomicFile file(storage, path, mode);
  file.append(bytes);
  file.commit(how);
}

void write_file_like(Storage& storage, const std::string& path, std::string_view bytes, const FileInfo& model,
                     AtomicFile::Commit how) {
  remove_abandoned_files(storage, std::string(parent_path(path)));
  AtomicFile file(storage, path);
  file.append(bytes);
  file.copy_permissions(model);
  file.commit(how);
}

void remove_abandoned_files(Storage& storage, const std::string& folder) {
  for (const FolderEntry& entry : list_folder(open_folder(folder))) {
    if (!entry.name.starts_with(".silica-") || !entry.name.ends_with(".tmp")) continue;
    // A user's own file may begin and end alike, so the whole name must be of our form.
    const std::vector<std::string_view> parts = split(without_extension(entry.name), '-');
    if (parts.size() != 3 || !is_hex(parts[2], 16)) continue;
    const pid_t writer = parse_number<pid_t>(parts[1]).value_or(0);
    if (writer > 0 && kill(writer, 0) != 0 && errno == ESRCH) discard(storage, join_path(folder, entry.name));
  }
}

void remove_tree(Storage& storage, const std::string& path) {
  if (file_info(path).value_or(FileInfo{}).type == FileType::folder) {
    for (const FolderEntry& entry : list_folder(open_folder(path))) remove_tree(storage, join_path(path, entry.name));
  }
  storage.remove(path);
}

void discard(Storage& storage, const std::string& path) noexcept {
  try {
    storage.remove(path);
  } catch (const std::exception& error) {
    log_warning(error.what());
  }
}

}  // namespace silica::inline util
