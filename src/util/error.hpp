#pragma once

#include <cerrno>
#include <string>
#include <string_view>

#include "silica/error.hpp"

namespace silica::inline util {

/// A system call failed.
class SystemError : public Error {
 public:
  SystemError(std::string_view action, std::string_view path, int number = errno);
  int number() const { return number_; }

 private:
  int number_;
};

/// The `reason` of a file that a system call refused with this errno.
std::string unreadable_reason(int number);

/// Bytes that we stored do not read back. Whoever owns them makes them again.
class Corrupt : public Error {
 public:
  explicit Corrupt(const std::string& what) : Error(ErrorCode::io_error, "damaged data: " + what) {}
};

/// An exception that is no Error counts as `io_error`.
ErrorCode code_of(const std::exception& error);

/// Work was abandoned on request.
struct Stopped : std::exception {};

inline Error bad_argument(const std::string& hint) {
  return {ErrorCode::bad_argument, hint};
}

}  // namespace silica::inline util
