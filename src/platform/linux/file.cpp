#include "platform/file.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <sys/xattr.h>
#include <algorithm>
#include <array>
#include <climits>

#include "platform/path.hpp"
#include "platform/posix/descriptors.hpp"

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
  info.file_stat = {static_cast<uint64_t>(status.st_size), nanoseconds(status.st_mtim), nanoseconds(status.st_ctim),
                    status.st_ino};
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

FileType type_of(const Handle& folder, const dirent64& entry) {
  switch (entry.d_type) {
    case DT_REG: return FileType::regular;
    case DT_DIR: return FileType::folder;
    case DT_LNK: return FileType::link;
    case DT_UNKNOWN: return info_at(folder.get(), entry.d_name).value_or(FileInfo{}).type;
    default: return FileType::special;
  }
}

int open_without_links(const std::string& path) {
  open_how how{.flags = k_read_flags, .resolve = RESOLVE_NO_SYMLINKS};
  const auto descriptor = static_cast<int>(syscall(SYS_openat2, AT_FDCWD, path.c_str(), &how, sizeof how));
  if (descriptor >= 0 || (errno != ENOSYS && errno != EPERM)) return descriptor;
  // Kernels before 5.6, and some containers, lack openat2.
  const auto real = real_path(path);
  if (real == path) return open(path.c_str(), k_read_flags);
  if (real) errno = ELOOP;
  return -1;
}

}  // namespace

bool FileStat::is_racy_at(int64_t time) const {
  // FAT counts in steps of 2 s and exFAT in steps of 10 ms; the others follow the kernel's tick of at most 10 ms.
  const int64_t tick = changed % k_second == 0 ? 2 * k_second : k_second / 100;
  return changed >= time - tick - k_second / 100;
}

std::optional<FileInfo> file_info(const std::string& path, std::error_code* error) {
  return info_at(AT_FDCWD, path.c_str(), error);
}

std::optional<FileInfo> Directory::info(const std::string& name, std::error_code* error) const {
  return info_at(descriptor_.get(), name.c_str(), error);
}

std::optional<FileInfo> file_info_with_attributes(const std::string& path, std::error_code* error) {
  auto info = file_info(path, error);
  if (!info) return info;
  constexpr size_t k_kernel_limit = 65536;
  std::string names(k_kernel_limit, '\0');
  std::string value(k_kernel_limit, '\0');
  names.resize(std::max<ssize_t>(llistxattr(path.c_str(), names.data(), names.size()), 0));
  for (size_t at = 0; at < names.size(); at = names.find('\0', at) + 1) {
    const char* name = &names[at];
    const ssize_t size = lgetxattr(path.c_str(), name, value.data(), value.size());
    if (size >= 0) info->attributes.emplace_back(name, value.substr(0, size));
  }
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

std::string working_folder() {
  auto folder = real_path(".");
  if (!folder) throw last_failure("find", "the working folder");
  return *std::move(folder);
}

std::string nearest_existing(std::string path) {
  while (!exists(path)) path = parent_path(path);
  return path;
}

Directory::Directory(const std::string& path) : descriptor_(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (!descriptor_) throw last_failure("open", path);
}

std::vector<FolderEntry> Directory::list() const {
  std::vector<FolderEntry> entries;
  alignas(dirent64) std::array<char, 32768> buffer;
  while (const ssize_t length = getdents64(descriptor_.get(), buffer.data(), buffer.size())) {
    if (length < 0) throw last_failure("list", "a folder");
    for (ssize_t at = 0; at < length;) {
      const auto* entry = reinterpret_cast<const dirent64*>(buffer.data() + at);
      at += entry->d_reclen;
      const std::string_view name = entry->d_name;
      if (name != "." && name != "..") entries.push_back({std::string(name), type_of(descriptor_, *entry)});
    }
  }
  std::ranges::sort(entries, {}, &FolderEntry::name);
  return entries;
}

InputFile::InputFile(std::string path) : path_(std::move(path)), descriptor_(open(path_.c_str(), k_read_flags)) {
  require_regular();
}

InputFile::InputFile(const std::string& root, const std::string& path)
    : path_(join_path(root, path)), descriptor_(open_without_links(path_)) {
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

std::optional<std::string> read_small_file(const std::string& path) {
  constexpr uint64_t k_max_size = uint64_t{64} << 20;
  const auto info = file_info(path);
  if (!info || info->type != FileType::regular || info->file_stat.size > k_max_size) return std::nullopt;
  try {
    return InputFile(path).read_all();
  } catch (const SystemError&) {
    return std::nullopt;
  }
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
