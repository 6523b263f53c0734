#include "platform/file.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>

#include "platform/path.hpp"
#include "platform/posix/descriptors.hpp"
#include "platform/posix/system.hpp"

namespace silica::inline platform {
namespace {

constexpr int k_read_flags = O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY;

FileInfo describe(const struct stat& status) {
  FileInfo info;
  if (S_ISREG(status.st_mode)) info.type = FileType::regular;
  if (S_ISDIR(status.st_mode)) info.type = FileType::folder;
  if (S_ISLNK(status.st_mode)) info.type = FileType::link;
  // Multiply as unsigned, because an extreme timestamp would overflow.
  const auto nanoseconds = [](const timespec& time) {
    return static_cast<int64_t>(static_cast<uint64_t>(time.tv_sec) * k_second + time.tv_nsec);
  };
  info.file_stat = {static_cast<uint64_t>(status.st_size), nanoseconds(modified_time(status)),
                    nanoseconds(changed_time(status)), status.st_ino};
  info.mode = status.st_mode & 07777;
  info.owner = status.st_uid;
  info.group = status.st_gid;
  return info;
}

std::optional<FileInfo> info_at(int folder, const char* name, std::error_code* error = nullptr) {
  struct stat status{};
  if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) == 0) return describe(status);
  if (error != nullptr) *error = last_error();
  return std::nullopt;
}

}  // namespace

FileType type_of_entry(unsigned char stored_type) {
  switch (stored_type) {
    case DT_REG: return FileType::regular;
    case DT_DIR: return FileType::folder;
    case DT_LNK: return FileType::link;
    default: return FileType::special;
  }
}

std::optional<FileInfo> file_info(const std::string& path, std::error_code* error) {
  return info_at(AT_FDCWD, path.c_str(), error);
}

std::optional<FileInfo> Directory::info(const std::string& name, std::error_code* error) const {
  return info_at(descriptor_.get(), name.c_str(), error);
}

std::optional<FileInfo> file_info_with_attributes(const std::string& path, std::error_code* error) {
  auto info = file_info(path, error);
  if (info) info->attributes = read_attributes(path);
  return info;
}

std::error_code check_readable(const std::string& path) {
  return access(path.c_str(), R_OK) == 0 ? std::error_code() : last_error();
}

std::error_code check_writable(const std::string& path) {
  return access(path.c_str(), W_OK) == 0 ? std::error_code() : last_error();
}

bool may_run(const std::string& path) {
  return access(path.c_str(), X_OK) == 0 && !is_folder(path);
}

bool is_folder(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode);
}

std::optional<std::string> real_path(const std::string& path) {
  std::array<char, PATH_MAX> buffer;
  if (realpath(path.c_str(), buffer.data()) == nullptr) return std::nullopt;
  return buffer.data();
}

std::optional<std::string> link_target(const std::string& path) {
  std::array<char, PATH_MAX> buffer;
  const ssize_t length = readlink(path.c_str(), buffer.data(), buffer.size());
  if (length < 0) return std::nullopt;
  return std::string(buffer.data(), length);
}

Directory::Directory(const std::string& path) : descriptor_(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (!descriptor_) throw last_failure("open", path);
}

std::vector<FolderEntry> Directory::list() const {
  std::vector<FolderEntry> entries = read_entries(descriptor_.get());
  for (FolderEntry& entry : entries) {
    if (entry.type == FileType::special) entry.type = info(entry.name).value_or(FileInfo{}).type;
  }
  std::ranges::sort(entries, {}, &FolderEntry::name);
  return entries;
}

InputFile::InputFile(std::string path) : path_(std::move(path)), descriptor_(open(path_.c_str(), k_read_flags)) {
  require_regular();
}

InputFile::InputFile(const std::string& root, const std::string& path)
    : path_(join_path(root, path)), descriptor_(open_without_links(path_, k_read_flags)) {
  require_regular();
}

void InputFile::require_regular() {
  struct stat status{};
  if (!descriptor_ || fstat(descriptor_.get(), &status) != 0) throw last_failure("read", path_);
  if (!S_ISREG(status.st_mode))
    throw SystemError("read", path_, S_ISDIR(status.st_mode) ? std::errc::is_a_directory : std::errc::invalid_argument);
  file_stat_ = describe(status).file_stat;
}

std::string InputFile::read(uint64_t offset, size_t length) const {
  std::string bytes(std::min<uint64_t>(length, file_stat_.size - std::min(offset, file_stat_.size)), '\0');
  size_t done = 0;
  while (done < bytes.size()) {
    const ssize_t count =
        pread(descriptor_.get(), &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
    if (count == 0) break;
    if (count < 0 && errno != EINTR) throw last_failure("read", path_);
    if (count > 0) done += count;
  }
  bytes.resize(done);
  return bytes;
}

MappedFile::MappedFile(NativeHandle descriptor, size_t size) : size_(size) {
  if (size == 0) return;
  address_ = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  if (address_ == MAP_FAILED) throw last_failure("map", "a file into memory");
}

MappedFile::~MappedFile() {
  if (address_ != nullptr) munmap(address_, size_);
}

}  // namespace silica::inline platform
