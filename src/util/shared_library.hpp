#pragma once

#include <initializer_list>
#include <string>

namespace silica::inline util {

/// A library that is loaded on first use, because it is optional or would slow every start. It is never unloaded.
class SharedLibrary {
 public:
  /// Takes the first name that loads. Throws `bad_argument` with `remedy` if none does.
  SharedLibrary(std::initializer_list<const char*> names, const std::string& remedy);

  /// Or a variable.
  template <class Function>
  Function* function(const char* name) const {
    return reinterpret_cast<Function*>(symbol(name));
  }
  /// Null if it has no such symbol.
  void* find(const char* name) const;

 private:
  void* symbol(const char* name) const;

  void* handle_ = nullptr;
};

}  // namespace silica::inline util
