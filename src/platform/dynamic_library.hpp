#pragma once

#include <string>
#include <vector>

namespace silica::inline platform {

enum class SystemLibrary { curl, edit, onnx_runtime };

/// Returns the library's possible file names on this system, the usual one first. There are none if it is not used
/// here.
std::vector<std::string> file_names_of(SystemLibrary library);

#ifdef _WIN32
/// Returns a path as the system's own libraries take it.
std::wstring native_path(const std::string& path);
#else
inline std::string native_path(const std::string& path) {
  return path;
}
#endif

/// A library that is loaded on first use, because it is optional or would slow every start. It is never unloaded.
class DynamicLibrary {
 public:
  /// Takes the first name that loads. Throws MissingDependency with `remedy` if none does.
  DynamicLibrary(const std::vector<std::string>& names, const std::string& remedy);

  /// Returns a function or a variable of the library. Throws MissingDependency if it has none of that name.
  template <class Function>
  Function* function(const char* name) const {
    return reinterpret_cast<Function*>(symbol(name));
  }
  /// Returns null if the library has no such symbol.
  void* find(const char* name) const;

 private:
  void* symbol(const char* name) const;

  void* handle_ = nullptr;
};

}  // namespace silica::inline platform
