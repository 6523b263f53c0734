#include "platform/dynamic_library.hpp"

#include <dlfcn.h>

#include "platform/posix/descriptors.hpp"

namespace silica::inline platform {

std::vector<std::string> file_names_of(SystemLibrary library) {
#ifdef __APPLE__
  switch (library) {
    case SystemLibrary::curl: return {"/usr/lib/libcurl.4.dylib"};
    case SystemLibrary::edit: return {"/usr/lib/libedit.3.dylib"};
    case SystemLibrary::onnx_runtime: break;
  }
  // A bare name would also be looked for in the working folder, where a checkout could supply it.
  return {"/opt/homebrew/lib/libonnxruntime.dylib", "/usr/local/lib/libonnxruntime.dylib"};
#else
  switch (library) {
    case SystemLibrary::curl: return {"libcurl.so.4", "libcurl-gnutls.so.4"};
    case SystemLibrary::edit: return {"libedit.so.2", "libedit.so.0"};
    case SystemLibrary::onnx_runtime: break;
  }
  return {"libonnxruntime.so.1", "libonnxruntime.so"};
#endif
}

DynamicLibrary::DynamicLibrary(const std::vector<std::string>& names, const std::string& remedy) {
  std::string cause;
  for (const std::string& name : names) {
    handle_ = dlopen(name.c_str(), RTLD_LAZY | RTLD_LOCAL);
    if (handle_ != nullptr) return;
    if (cause.empty()) cause = dlerror();
  }
  throw MissingDependency(names.front() + " cannot be loaded (" + cause + "); " + remedy);
}

void* DynamicLibrary::find(const char* name) const {
  return dlsym(handle_, name);
}

}  // namespace silica::inline platform
