#pragma once

#include <cerrno>
#include <string_view>

#include "platform/error.hpp"
#include "platform/handle.hpp"

// Helpers shared by the POSIX and Linux sources. No other layer includes this header.
namespace silica::inline platform {

inline std::error_code last_error() {
  return {errno, std::generic_category()};
}

/// The error of the system call that has just failed.
inline SystemError last_failure(std::string_view action, std::string_view path) {
  return {action, path, last_error()};
}

}  // namespace silica::inline platform
