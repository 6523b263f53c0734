#include "platform/environment.hpp"

#include <cstdlib>
#include <sstream>

#include "platform/dynamic_library.hpp"
#include "platform/file.hpp"
#include "platform/path.hpp"
#include "platform/windows/calls.hpp"

namespace silica::inline platform {

std::optional<std::string> environment_variable(const char* name) {
  const std::wstring key = wide(name);
  SetLastError(ERROR_SUCCESS);
  const auto value =
      filled_by([&](wchar_t* text, DWORD size) { return GetEnvironmentVariableW(key.c_str(), text, size); });
  if (!value && GetLastError() == ERROR_ENVVAR_NOT_FOUND) return std::nullopt;
  return narrow(value.value_or(L""));
}

void set_environment_variable(const char* name, const std::string& value) {
  _wputenv_s(wide(name).c_str(), wide(value).c_str());
}

void opt_out_of_telemetry() {
  for (const char* name : k_telemetry_switches) {
    if (environment_variable(name) != "1") _putenv_s(name, "1");
  }
}

std::string home_folder() {
  return with_forward_slashes(environment_variable("USERPROFILE").value_or("C:/"));
}

std::string home_folder_of(const std::string& user) {
  return join_path(parent_path(home_folder()), user);
}

std::string temporary_folder() {
  const std::string named =
      portable_path(filled_by([](wchar_t* text, DWORD size) { return GetTempPathW(size, text); }).value_or(L"."));
  return real_path(named).value_or(named);
}

std::optional<std::string> find_on_path(const std::string& name) {
  std::istringstream folders(with_forward_slashes(environment_variable("PATH").value_or("")));
  for (std::string folder; std::getline(folders, folder, ';');) {
    std::erase(folder, '"');
    for (const char* ending : {"", ".exe"}) {
      if (std::string path = join_path(folder, name + ending); is_absolute(folder) && may_run(path)) return path;
    }
  }
  return std::nullopt;
}

std::optional<std::string> asian_system_font() {
  const std::string fonts = with_forward_slashes(environment_variable("SystemRoot").value_or("C:/Windows")) + "/Fonts/";
  for (const char* name : {"msyh.ttc", "simsun.ttc", "msgothic.ttc"}) {
    if (exists(fonts + name)) return fonts + name;
  }
  return std::nullopt;
}

/// libcurl is linked in, and the console edits lines by itself.
std::vector<std::string> file_names_of(SystemLibrary library) {
  if (library != SystemLibrary::onnx_runtime) return {};
  return {"onnxruntime.dll"};
}

std::wstring native_path(const std::string& path) {
  return wide_path(path);
}

DynamicLibrary::DynamicLibrary(const std::vector<std::string>& names, const std::string& remedy) {
  for (const std::string& name : names) {
    // Neither search looks in the working folder, so that a checkout cannot supply a library.
    handle_ = is_absolute(name) ? LoadLibraryExW(wide_path(name).c_str(), nullptr,
                                                 LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
                                : LoadLibraryExW(wide(name).c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    if (handle_ != nullptr) return;
  }
  throw MissingDependency(names.front() + " cannot be loaded (" + last_error().message() + "); " + remedy);
}

void* DynamicLibrary::find(const char* name) const {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(handle_), name));
}

}  // namespace silica::inline platform
