#include "platform/posix/system.hpp"

#include <crt_externs.h>
#include <dirent.h>
#include <fcntl.h>
#include <libproc.h>
#include <mach-o/dyld.h>
#include <sys/attr.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdio>
#include <memory>

#include "platform/folder_events.hpp"
#include "platform/posix/descriptors.hpp"
#include "platform/scheduling.hpp"

#if __has_include(<sys/xattr.h>)
#include <sys/xattr.h>
#else
// zig ships without this header, though the system's library has its functions.
constexpr int XATTR_NOFOLLOW = 1;
extern "C" ssize_t listxattr(const char* path, char* names, size_t size, int options);
extern "C" ssize_t getxattr(const char* path, const char* name, void* value, size_t size, uint32_t position,
                            int options);
extern "C" int fsetxattr(int file, const char* name, const void* value, size_t size, uint32_t position, int options);
#endif

namespace silica::inline platform {

timespec modified_time(const struct stat& status) {
  return status.st_mtimespec;
}

timespec changed_time(const struct stat& status) {
  return status.st_ctimespec;
}

int open_without_links(const std::string& path, int flags) {
  return open(path.c_str(), (flags & ~O_NOFOLLOW) | O_NOFOLLOW_ANY);  // The two flags exclude each other.
}

std::vector<FolderEntry> read_entries(int folder) {
  const std::unique_ptr<DIR, int (*)(DIR*)> stream(fdopendir(fcntl(folder, F_DUPFD_CLOEXEC, 0)), closedir);
  if (!stream) throw last_failure("list", "a folder");
  std::vector<FolderEntry> entries;
  for (errno = 0; const dirent* entry = readdir(stream.get()); errno = 0) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") entries.push_back({std::string(name), type_of_entry(entry->d_type)});
  }
  if (errno != 0) throw last_failure("list", "a folder");
  return entries;
}

std::string stored_name(const std::string& path) {
  struct {
    uint32_t size;
    attrreference_t name;
    std::array<char, 3 * NAME_MAX + 1> bytes;
  } answer{};
  attrlist wanted{.bitmapcount = ATTR_BIT_MAP_COUNT, .commonattr = ATTR_CMN_NAME};
  const std::string written = path.substr(path.rfind('/') + 1);
  if (getattrlist(path.c_str(), &wanted, &answer, sizeof answer, FSOPT_NOFOLLOW) != 0) return written;
  const std::string stored = reinterpret_cast<const char*>(&answer.name) + answer.name.attr_dataoffset;
  // A mount point answers with its volume's name, and a hard link may answer with another of its names.
  const auto named = file_info(path.substr(0, path.size() - written.size()) + stored);
  return named && named->file_stat == file_info(path).value_or(FileInfo{}).file_stat ? stored : written;
}

std::vector<std::pair<std::string, std::string>> read_attributes(const std::string& path) {
  std::vector<std::pair<std::string, std::string>> attributes;
  std::string names(std::max<ssize_t>(listxattr(path.c_str(), nullptr, 0, XATTR_NOFOLLOW), 0), '\0');
  names.resize(std::max<ssize_t>(listxattr(path.c_str(), names.data(), names.size(), XATTR_NOFOLLOW), 0));
  for (size_t at = 0; at < names.size(); at = names.find('\0', at) + 1) {
    const char* name = &names[at];
    std::string value(std::max<ssize_t>(getxattr(path.c_str(), name, nullptr, 0, 0, XATTR_NOFOLLOW), 0), '\0');
    if (getxattr(path.c_str(), name, value.data(), value.size(), 0, XATTR_NOFOLLOW) == std::ssize(value))
      attributes.emplace_back(name, std::move(value));
  }
  return attributes;
}

void write_attribute(int file, const std::string& name, const std::string& value) {
  fsetxattr(file, name.c_str(), value.data(), value.size(), 0, 0);
}

int rename_exclusively(const std::string& from, const std::string& to) {
  return renamex_np(from.c_str(), to.c_str(), RENAME_EXCL);
}

int sync_to_disk(int file) {
  // fsync leaves the data in the drive's cache, but it is all that some file systems have.
  return fcntl(file, F_FULLFSYNC) == 0 ? 0 : fsync(file);
}

int make_private_pipe(std::array<int, 2>& ends) {
  if (pipe(ends.data()) != 0) return -1;
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  return 0;
}

char** own_environment() {
  return *_NSGetEnviron();
}

/// No signal tells a child that its parent has died, so an orphan ends when it has used all the time that it was given.
void confine_child(const Command& command, pid_t /*parent*/) {
  if (command.cpu_limit.count() != 0) return;
  const auto seconds = static_cast<rlim_t>(command.time_limit.count()) * core_count();
  const rlimit time{seconds, seconds};
  setrlimit(RLIMIT_CPU, &time);
}

bool is_over_memory(const Command& command, pid_t child) {
  rusage_info_v2 usage{};
  return command.memory_limit != 0 &&
         proc_pid_rusage(child, RUSAGE_INFO_V2, reinterpret_cast<rusage_info_t*>(&usage)) == 0 &&
         usage.ri_phys_footprint > command.memory_limit;
}

std::string own_executable() {
  std::array<char, PATH_MAX> path{};
  uint32_t size = path.size();
  _NSGetExecutablePath(path.data(), &size);
  return real_path(path.data()).value_or(path.data());
}

/// FSEvents may deliver a change after a flush has returned, so it cannot back a promise to be current.
std::unique_ptr<FolderEvents> open_folder_events() {
  return nullptr;
}

}  // namespace silica::inline platform
