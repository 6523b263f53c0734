#include "platform/storage.hpp"

#include <array>
#include <cinttypes>
#include <cstdio>
#include <thread>

#include "platform/lock.hpp"
#include "platform/path.hpp"
#include "platform/random.hpp"
#include "platform/stream.hpp"
#include "platform/windows/calls.hpp"

// A new file takes its access rights from its folder or from the file that it replaces, and the user's profile is
// private. So modes are not used here.
namespace silica::inline platform {
namespace {

bool is_in_use() {
  return GetLastError() == ERROR_ACCESS_DENIED || GetLastError() == ERROR_SHARING_VIOLATION;
}

/// Virus scanners and readers hold a file for a moment.
bool with_retries(const auto& call) {
  for (DWORD pause_ms = 1; !call(); pause_ms *= 2) {
    if (!is_in_use() || pause_ms > 128) return false;
    Sleep(pause_ms);
  }
  return true;
}

bool move_file(const std::string& from, const std::string& to, DWORD flags = 0) {
  return MoveFileExW(wide_path(from).c_str(), wide_path(to).c_str(), flags | MOVEFILE_WRITE_THROUGH);
}

/// NTFS can replace a file that is open, as POSIX does.
bool replace_open_file(const std::string& from, const std::string& to) {
  constexpr auto k_rename_info_ex = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);
  constexpr DWORD k_replace_as_posix = 3;
  const std::wstring name = wide_path(to);
  std::vector<FILE_RENAME_INFO> request(2 + name.size() * sizeof(wchar_t) / sizeof(FILE_RENAME_INFO));
  std::memcpy(request.data(), &k_replace_as_posix, sizeof k_replace_as_posix);
  request[0].FileNameLength = static_cast<DWORD>(name.size() * sizeof(wchar_t));
  std::memcpy(reinterpret_cast<char*>(request.data()) + offsetof(FILE_RENAME_INFO, FileName), name.data(),
              request[0].FileNameLength);
  const Handle file = open_shared(from, DELETE, 0);
  return file && SetFileInformationByHandle(raw(file), k_rename_info_ex, request.data(),
                                            static_cast<DWORD>(request.size() * sizeof(FILE_RENAME_INFO)));
}

/// A file that is mapped can be renamed, though not replaced or deleted. It gets the name of an abandoned temporary
/// file, so that a later write removes it. Returns that name.
std::optional<std::string> move_aside(const std::string& path) {
  std::array<char, 64> name{};
  std::snprintf(name.data(), name.size(), ".silica-%lu-%016" PRIx64 ".tmp", GetCurrentProcessId(), random_number());
  const std::string aside = join_path(parent_path(path), name.data());
  return move_file(path, aside) ? std::optional(aside) : std::nullopt;
}

class DiskOutput final : public Storage::Output {
 public:
  explicit DiskOutput(std::string path)
      : path_(std::move(path)),
        file_(owned(CreateFileW(wide_path(path_).c_str(), GENERIC_WRITE | WRITE_DAC,
                                FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, CREATE_NEW,
                                FILE_ATTRIBUTE_NORMAL, nullptr))) {
    if (!file_) throw last_failure("create a file in", parent_path(path_));
  }

  void append(std::string_view bytes) override {
    if (const auto error = Stream(file_.get()).write(bytes)) throw SystemError("write to", parent_path(path_), error);
  }

  void copy_permissions(const FileInfo& model) override {
    for (auto [name, rights] : model.attributes) {
      if (name == k_access_rights) SetKernelObjectSecurity(raw(file_), DACL_SECURITY_INFORMATION, rights.data());
    }
  }

  void sync() override {
    if (!FlushFileBuffers(raw(file_))) throw last_failure("write to", parent_path(path_));
  }

 private:
  std::string path_;
  Handle file_;
};

class DiskStorage final : public Storage {
 public:
  std::unique_ptr<Output> create(const std::string& path, uint32_t /*mode*/) override {
    return std::make_unique<DiskOutput>(path);
  }

  void rename(const std::string& from, const std::string& to, bool replace) override {
    if (replace && replace_open_file(from, to)) return;
    if (with_retries([&] { return move_file(from, to, replace ? MOVEFILE_REPLACE_EXISTING : 0); })) return;
    const SystemError failure = last_failure("write", to);
    const auto aside = replace && is_in_use() && !is_folder(to) ? move_aside(to) : std::nullopt;
    if (!aside) throw failure;
    if (!move_file(from, to)) {
      move_file(*aside, to);
      throw failure;
    }
    SetFileAttributesW(wide_path(*aside).c_str(), FILE_ATTRIBUTE_NORMAL);
    DeleteFileW(wide_path(*aside).c_str());
  }

  void remove(const std::string& path) override {
    const std::wstring name = wide_path(path);
    const DWORD attributes = GetFileAttributesW(name.c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES && means_absent(last_error())) return;
    const bool is_file = attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_DIRECTORY) == 0;
    if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_READONLY) != 0)
      SetFileAttributesW(name.c_str(), FILE_ATTRIBUTE_NORMAL);
    if (is_file ? DeleteFileW(name.c_str()) : RemoveDirectoryW(name.c_str())) return;
    const SystemError failure = last_failure("remove", path);
    if (!failure.is_not_found() && !(is_file && is_in_use() && move_aside(path))) throw failure;
  }

  void make_folders(const std::string& path, uint32_t mode) override {
    if (path.empty() || is_folder(path)) return;
    if (parent_path(path) != path) make_folders(std::string(parent_path(path)), mode);
    if (!CreateDirectoryW(wide_path(path).c_str(), nullptr) && GetLastError() != ERROR_ALREADY_EXISTS)
      throw last_failure("make the folder", path);
  }

  /// Only some file systems let a folder be flushed, so a refusal is no error.
  void sync_folder(const std::string& path) override {
    if (const Handle folder = open_shared(path, GENERIC_WRITE, 0)) FlushFileBuffers(raw(folder));
  }
};

}  // namespace

Storage& disk_storage() {
  static DiskStorage storage;
  return storage;
}

/// A folder cannot be locked. So the lock is a named object, which exists exactly as long as its maker holds it.
std::optional<FolderLock> FolderLock::acquire(const std::string& folder, std::chrono::milliseconds timeout,
                                              const std::stop_token& stop) {
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  const auto real = real_path(folder);
  if (!real) throw last_failure("open", folder);
  uint64_t hash = 0;  // Every build must give the same name, which std::hash does not promise.
  for (const char c : *real) hash = hash * 0x100000001B3 + static_cast<unsigned char>(c);
  const std::wstring name = L"Global\\silica-core-" + std::to_wstring(hash);
  int refusals = 0;
  for (auto pause = 1ms;; pause = std::min(2 * pause, 50ms)) {
    SetLastError(ERROR_SUCCESS);
    if (Handle made = owned(CreateEventW(nullptr, TRUE, FALSE, name.c_str()));
        made && GetLastError() != ERROR_ALREADY_EXISTS)
      return FolderLock(std::move(made));
    // Access is denied to another user's lock, but also in a sandbox that may make none.
    const DWORD cause = GetLastError();
    const bool is_held = cause == ERROR_ALREADY_EXISTS ||
                         (cause == ERROR_ACCESS_DENIED && (owned(OpenEventW(SYNCHRONIZE, FALSE, name.c_str())) ||
                                                           GetLastError() == ERROR_ACCESS_DENIED));
    if (!is_held && ++refusals > 2)
      throw SystemError("lock", folder, std::error_code(static_cast<int>(cause), std::system_category()));
    if (stop.stop_requested() || std::chrono::steady_clock::now() >= deadline) return std::nullopt;
    std::this_thread::sleep_for(pause);
  }
}

}  // namespace silica::inline platform
