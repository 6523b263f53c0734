#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace silica {

enum class ErrorCode {
  not_found,
  out_of_root,
  changed,
  unconverted,
  bad_argument,
  consent_required,
  not_initialised,
  io_error,
};

/// The code as replies spell it.
std::string_view name_of(ErrorCode code);

/// What every tool throws. `what()` is the hint: it names the cause and the remedy.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& hint) : std::runtime_error(hint), code_(code) {}
  ErrorCode code() const { return code_; }

 private:
  ErrorCode code_;
};

/// A call throws this if a stop was requested through its token. What it had stored by then is whole.
class Stopped : public std::exception {
 public:
  const char* what() const noexcept override { return "the call was stopped"; }
};

}  // namespace silica
