#pragma once

#include <string>
#include <string_view>

#include "platform/error.hpp"

namespace silica::inline util {

/// The `reason` of a file that cannot be read for this cause.
std::string unreadable_reason(std::error_code cause);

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
