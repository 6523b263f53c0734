#include "platform/windows/calls.hpp"

#include "platform/path.hpp"

namespace silica::inline platform {

Handle::~Handle() {
  // A failed call's cause is often read after its handles have closed.
  const DWORD cause = GetLastError();
  if (*this) CloseHandle(raw(native_));
  SetLastError(cause);
}

std::wstring wide(std::string_view text) {
  std::wstring result(text.size(), L'\0');
  const auto size = static_cast<int>(text.size());
  result.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, result.data(), size));
  return result;
}

std::string narrow(std::wstring_view text) {
  std::string result(3 * text.size(), '\0');
  const auto size = static_cast<int>(text.size());
  result.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), size, result.data(), 3 * size, nullptr, nullptr));
  return result;
}

std::wstring wide_path(const std::string& path) {
  const std::wstring given = wide(path);
  const std::wstring full = filled_by([&](wchar_t* text, DWORD size) {
                              return GetFullPathNameW(given.c_str(), size, text, nullptr);
                            }).value_or(given);
  if (full.starts_with(LR"(\\?\)") || full.starts_with(LR"(\\.\)")) return full;
  return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

std::string portable_path(std::wstring_view path) {
  const std::string text = with_forward_slashes(narrow(path));
  if (text.starts_with("//?/UNC/")) return text.substr(std::string_view("//?/UNC").size()).insert(0, "/");
  return text.starts_with("//?/") ? text.substr(std::string_view("//?/").size()) : text;
}

Handle open_shared(const std::string& path, DWORD access, DWORD flags) {
  return owned(CreateFileW(wide_path(path).c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                           nullptr, OPEN_EXISTING, flags | FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

std::error_code last_error() {
  const auto as = [](std::errc cause) { return std::make_error_code(cause); };
  switch (const DWORD code = GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_NETPATH:
    case ERROR_DELETE_PENDING: return as(std::errc::no_such_file_or_directory);
    case ERROR_DIRECTORY: return as(std::errc::not_a_directory);
    case ERROR_ACCESS_DENIED: return as(std::errc::permission_denied);
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return as(std::errc::file_exists);
    case ERROR_DIR_NOT_EMPTY: return as(std::errc::directory_not_empty);
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return as(std::errc::no_space_on_device);
    case ERROR_WRITE_PROTECT: return as(std::errc::read_only_file_system);
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED: return as(std::errc::broken_pipe);
    default: return {static_cast<int>(code), std::system_category()};
  }
}

}  // namespace silica::inline platform
