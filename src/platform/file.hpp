#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "platform/clock.hpp"
#include "platform/handle.hpp"

// Read access to the file system. Unless they return an optional, an error code or a bool, these throw SystemError.
namespace silica::inline platform {

/// The metadata used to detect a change to a file without reading it. Times are in nanoseconds.
struct FileStat {
  uint64_t size = 0;
  int64_t modified = 0;
  int64_t changed = 0;
  uint64_t inode = 0;

  bool operator==(const FileStat&) const = default;
  /// Whether the file is "racily clean" at `time`, in git's sense. File timestamps are coarse, so a second write within
  /// the same tick would not change the FileStat. Content read after that tick is valid until the FileStat changes.
  bool is_racy_at(int64_t time) const;
};

enum class FileType : uint8_t { regular, folder, link, special };

struct FileInfo {
  FileType type = FileType::special;
  FileStat file_stat;
  uint32_t mode = 0;
  uint32_t owner = 0;
  uint32_t group = 0;
  /// Extended attributes, such as ACLs and tags. Only `file_info_with_attributes` reads them.
  std::vector<std::pair<std::string, std::string>> attributes;
};

/// These describe a link itself, not its target. `error` receives the cause of a failure.
std::optional<FileInfo> file_info(const std::string& path, std::error_code* error = nullptr);
std::optional<FileInfo> file_info_with_attributes(const std::string& path, std::error_code* error = nullptr);
inline bool exists(const std::string& path) {
  return file_info(path).has_value();
}
/// These return the reason why this user may not read or write the file, or no error if they may.
std::error_code check_readable(const std::string& path);
std::error_code check_writable(const std::string& path);
bool may_run(const std::string& path);
/// Follows symlinks, so a link to a folder counts as a folder.
bool is_folder(const std::string& path);
/// Returns the absolute path with symlinks resolved, or nothing if there is no such file.
std::optional<std::string> real_path(const std::string& path);
std::optional<std::string> link_target(const std::string& path);
/// Returns the last name of the path as its folder has it. macOS also opens a file by a name in another case or Unicode
/// form, and Windows by its short name.
std::string stored_name(const std::string& path);
std::string working_folder();
/// Returns the absolute `path` if it exists, or else its nearest existing ancestor.
std::string nearest_existing(std::string path);

struct FolderEntry {
  std::string name;
  FileType type;
};

/// An open folder. Looking up entries through it is faster than using their full paths.
class Directory {
 public:
  Directory() = default;
  explicit Directory(const std::string& path);

  /// Returns the entries sorted by name. It can be called only once.
  std::vector<FolderEntry> list() const;
  std::optional<FileInfo> info(const std::string& name, std::error_code* error = nullptr) const;
  NativeHandle native() const { return descriptor_.get(); }

 private:
#ifdef _WIN32
  std::string path_;
#endif
  Handle descriptor_;
};

inline std::vector<FolderEntry> list_folder(const std::string& path) {
  return Directory(path).list();
}

/// A regular file, open for reading. Opening a symlink, a pipe or a device fails without blocking.
class InputFile {
 public:
  explicit InputFile(std::string path);
  /// Opens `root`/`path`, and fails if any component is a symlink.
  InputFile(const std::string& root, const std::string& path);

  const FileStat& file_stat() const { return file_stat_; }
  NativeHandle native() const { return descriptor_.get(); }
  /// Reads `length` bytes, or fewer at the end of the file.
  std::string read(uint64_t offset, size_t length) const;
  std::string read_all() const { return read(0, file_stat_.size); }

  /// Hands the whole file to `consume` piece by piece.
  void for_each_piece(auto&& consume) const {
    constexpr size_t k_piece = size_t{256} << 10;
    for (uint64_t offset = 0; offset < file_stat_.size; offset += k_piece) {
      consume(read(offset, std::min<uint64_t>(k_piece, file_stat_.size - offset)));
    }
  }

 private:
  void require_regular();

  std::string path_;
  Handle descriptor_;
  FileStat file_stat_;
};

/// Reads a small regular file, such as a configuration. Returns nothing if it is missing, unreadable or too large.
std::optional<std::string> read_small_file(const std::string& path);

/// A read-only mapping of a whole file.
class MappedFile {
 public:
  MappedFile() = default;
  MappedFile(NativeHandle descriptor, size_t size);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  std::string_view bytes() const { return {static_cast<const char*>(address_), size_}; }

 private:
  void* address_ = nullptr;
  size_t size_ = 0;
};

}  // namespace silica::inline platform
