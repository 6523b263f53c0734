#pragma once

#include <windows.h>

#include <optional>
#include <string>
#include <string_view>

#include "platform/error.hpp"
#include "platform/handle.hpp"

// Helpers shared by the Windows sources. No other layer includes this header.
namespace silica::inline platform {

inline HANDLE raw(NativeHandle native) {
  return reinterpret_cast<HANDLE>(native);
}
inline HANDLE raw(const Handle& handle) {
  return raw(handle.get());
}
/// Some calls fail with null, and others with INVALID_HANDLE_VALUE, which is `k_no_handle`.
inline Handle owned(HANDLE handle) {
  return handle == nullptr ? Handle() : Handle(reinterpret_cast<NativeHandle>(handle));
}

/// `FileInfo::attributes` has a file's access control list under this name.
constexpr std::string_view k_access_rights = "access-rights";

std::wstring wide(std::string_view text);
std::string narrow(std::wstring_view text);
/// Returns the form that the system takes at any length, and in which no name is a device.
std::wstring wide_path(const std::string& path);
/// Returns our form of a path that the system gave.
std::string portable_path(std::wstring_view path);

/// Opens a file or a folder, and keeps nobody else from changing, renaming or deleting it.
Handle open_shared(const std::string& path, DWORD access, DWORD flags);

/// Returns the cause of the call that has just failed, as one of `std::errc` where there is one.
std::error_code last_error();
inline SystemError last_failure(std::string_view action, std::string_view path) {
  return {action, path, last_error()};
}

/// Runs a call that fills a buffer and returns the length that it has or needs. Returns nothing if it fails.
std::optional<std::wstring> filled_by(const auto& call) {
  std::wstring text(MAX_PATH, L'\0');
  for (DWORD length = 0; (length = call(text.data(), static_cast<DWORD>(text.size()))) != 0;) {
    if (length < text.size()) return text.substr(0, length);
    text.resize(2 * size_t{length});
  }
  return std::nullopt;
}

}  // namespace silica::inline platform
