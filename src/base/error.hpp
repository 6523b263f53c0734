#pragma once

#include <cerrno>
#include <string>
#include <string_view>

#include "silica/error.hpp"

namespace silica {

/// A system call failed.
class SystemError : public Error {
 public:
  SystemError(std::string_view action, std::string_view path, int number = errno);
  int number() const { return number_; }
  /// The cause alone, such as "Permission denied".
  std::string cause() const;

 private:
  int number_;
};

/// Bytes that we stored do not read back. Whoever owns them makes them again.
class Corrupt : public Error {
 public:
  explicit Corrupt(const std::string& what) : Error(ErrorCode::io_error, "damaged data: " + what) {}
};

inline Error bad_argument(const std::string& hint) {
  return {ErrorCode::bad_argument, hint};
}

}  // namespace silica
