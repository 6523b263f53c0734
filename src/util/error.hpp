#pragma once

#include <stop_token>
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

inline Error bad_argument(const std::string& hint) {
  return {ErrorCode::bad_argument, hint};
}

inline void throw_if_stopped(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Stopped();
}

/// A server that we asked refused, or gave an answer that makes no sense. Callers see it as `bad_argument`.
class RemoteError : public Error {
 public:
  explicit RemoteError(const std::string& hint) : Error(ErrorCode::bad_argument, hint) {}
};

}  // namespace silica::inline util
