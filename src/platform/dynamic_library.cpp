#include "platform/dynamic_library.hpp"

#include "platform/error.hpp"

namespace silica::inline platform {

void* DynamicLibrary::symbol(const char* name) const {
  void* address = find(name);
  if (address == nullptr) throw MissingDependency(std::string("an installed library is too old: it lacks ") + name);
  return address;
}

}  // namespace silica::inline platform
