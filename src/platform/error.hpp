#pragma once

#include <string>
#include <string_view>
#include <system_error>

#include "silica/error.hpp"

namespace silica::inline platform {

/// A system call failed. Callers compare its cause with `std::errc`, which means the same on every system.
class SystemError : public Error {
 public:
  SystemError(std::string_view action, std::string_view path, std::error_code cause)
      : Error(ErrorCode::io_error, "cannot " + std::string(action) + ' ' + std::string(path) + ": " + cause.message()),
        cause_(cause) {}
  SystemError(std::string_view action, std::string_view path, std::errc cause)
      : SystemError(action, path, std::make_error_code(cause)) {}

  std::error_code cause() const { return cause_; }
  bool is_not_found() const { return cause_ == std::errc::no_such_file_or_directory; }

 private:
  std::error_code cause_;
};

/// A program or a library that the work needs is not installed. Callers see it as `bad_argument`.
class MissingDependency : public Error {
 public:
  explicit MissingDependency(const std::string& hint) : Error(ErrorCode::bad_argument, hint) {}
};

/// Whether the error means that the path does not exist, including when one of its parents is a file.
inline bool means_absent(std::error_code cause) {
  return cause == std::errc::no_such_file_or_directory || cause == std::errc::not_a_directory;
}

}  // namespace silica::inline platform
