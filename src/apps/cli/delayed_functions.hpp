#pragma once

#include <vector>

namespace silica::cli {

/// A function of a shared library that cannot be called until its address is put in `slot`.
struct DelayedFunction {
  const char* library;
  const char* name;
  void** slot;
};

/// The functions are grouped by library. cmake/DelayLoad.cmake writes this function, and says why.
std::vector<DelayedFunction> delayed_functions();

}  // namespace silica::cli
