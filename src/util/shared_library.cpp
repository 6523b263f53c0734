#include "util/shared_library.hpp"

#include <dlfcn.h>

#include "util/error.hpp"
#include "util/strings.hpp"

namespace silica::inline util {

SharedLibrary::SharedLibrary(std::initializer_list<const char*> names, const std::string& remedy) {
  std::string cause;
  for (const char* name : names) {
    handle_ = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    if (handle_ != nullptr) return;
    if (cause.empty()) cause = dlerror();
  }
  throw bad_argument(str_cat(*names.begin(), " cannot be loaded (", cause, "); ", remedy));
}

void* SharedLibrary::find(const char* name) const {
  return dlsym(handle_, name);
}

void* SharedLibrary::symbol(const char* name) const {
  void* address = find(name);
  if (address == nullptr) throw bad_argument(str_cat("an installed library is too old: it lacks ", name));
  return address;
}

}  // namespace silica::inline util
