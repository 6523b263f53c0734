#include "util/error.hpp"

std::string_view silica::name_of(ErrorCode code) {
  switch (code) {
    case ErrorCode::not_found: return "not_found";
    case ErrorCode::out_of_root: return "out_of_root";
    case ErrorCode::changed: return "changed";
    case ErrorCode::unconverted: return "unconverted";
    case ErrorCode::bad_argument: return "bad_argument";
    case ErrorCode::consent_required: return "consent_required";
    case ErrorCode::not_initialised: return "not_initialised";
    case ErrorCode::io_error: break;
  }
  return "io_error";
}

namespace silica::inline util {

ErrorCode code_of(const std::exception& error) {
  const auto* known = dynamic_cast<const Error*>(&error);
  return known != nullptr ? known->code() : ErrorCode::io_error;
}

std::string unreadable_reason(std::error_code cause) {
  return "cannot be read: " + cause.message();
}

}  // namespace silica::inline util
