#include "platform/posix/system.hpp"

#include <dirent.h>
#include <fcntl.h>
#include <linux/fs.h>
#include <linux/openat2.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>

#include "platform/posix/descriptors.hpp"

// glibc 2.17 has no functions for the newer system calls, so they are made by number.
namespace silica::inline platform {

timespec modified_time(const struct stat& status) {
  return status.st_mtim;
}

timespec changed_time(const struct stat& status) {
  return status.st_ctim;
}

int open_without_links(const std::string& path, int flags) {
  open_how how{.flags = static_cast<uint64_t>(flags), .resolve = RESOLVE_NO_SYMLINKS};
  const auto descriptor = static_cast<int>(syscall(SYS_openat2, AT_FDCWD, path.c_str(), &how, sizeof how));
  if (descriptor >= 0 || (errno != ENOSYS && errno != EPERM)) return descriptor;
  // Kernels before 5.6, and some containers, lack openat2.
  const auto real = real_path(path);
  if (real == path) return open(path.c_str(), flags);
  if (real) errno = ELOOP;
  return -1;
}

std::vector<FolderEntry> read_entries(int folder) {
  std::vector<FolderEntry> entries;
  alignas(dirent64) std::array<char, 32768> buffer;
  while (const ssize_t length = syscall(SYS_getdents64, folder, buffer.data(), buffer.size())) {
    if (length < 0) throw last_failure("list", "a folder");
    for (ssize_t at = 0; at < length;) {
      const auto* entry = reinterpret_cast<const dirent64*>(buffer.data() + at);
      at += entry->d_reclen;
      const std::string_view name = entry->d_name;
      if (name != "." && name != "..") entries.push_back({std::string(name), type_of_entry(entry->d_type)});
    }
  }
  return entries;
}

std::string stored_name(const std::string& path) {
  return path.substr(path.rfind('/') + 1);
}

std::vector<std::pair<std::string, std::string>> read_attributes(const std::string& path) {
  constexpr size_t k_kernel_limit = 65536;
  std::vector<std::pair<std::string, std::string>> attributes;
  std::string names(k_kernel_limit, '\0');
  std::string value(k_kernel_limit, '\0');
  names.resize(std::max<ssize_t>(llistxattr(path.c_str(), names.data(), names.size()), 0));
  for (size_t at = 0; at < names.size(); at = names.find('\0', at) + 1) {
    const char* name = &names[at];
    const ssize_t size = lgetxattr(path.c_str(), name, value.data(), value.size());
    if (size >= 0) attributes.emplace_back(name, value.substr(0, size));
  }
  return attributes;
}

void write_attribute(int file, const std::string& name, const std::string& value) {
  fsetxattr(file, name.c_str(), value.data(), value.size(), 0);
}

int rename_exclusively(const std::string& from, const std::string& to) {
  return static_cast<int>(syscall(SYS_renameat2, AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE));
}

int sync_to_disk(int file) {
  return fsync(file);
}

int make_private_pipe(std::array<int, 2>& ends) {
  return pipe2(ends.data(), O_CLOEXEC);
}

char** own_environment() {
  return environ;
}

void confine_child([[maybe_unused]] const Command& command, pid_t parent) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != parent) _exit(1);
#ifndef SILICA_SANITIZED  // Sanitizers reserve terabytes of address space.
  const rlimit memory{command.memory_limit, command.memory_limit};
  if (command.memory_limit != 0) setrlimit(RLIMIT_AS, &memory);
#endif
}

bool is_over_memory(const Command& /*command*/, pid_t /*child*/) {
  return false;
}

std::string own_executable() {
  return "/proc/self/exe";
}

}  // namespace silica::inline platform
