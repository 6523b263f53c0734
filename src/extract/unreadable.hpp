#pragma once

#include <stdexcept>
#include <string>

#include "silica/status.hpp"
#include "util/error.hpp"
#include "util/strings.hpp"
#include "workspace/config.hpp"

namespace silica::extract {

/// Thrown when a file yields no document. `what()` is the `reason` that `files` shows.
class Unreadable : public std::runtime_error {
 public:
  /// The causes that a caller handles specially. Unlike the status, the cause is never stored in the index.
  enum class Cause : uint8_t { other, needs_libreoffice, damaged, passing };

  Unreadable(FileStatus status, const std::string& reason, Cause cause = Cause::other)
      : std::runtime_error(reason), status_(status), cause_(cause) {}
  FileStatus status() const { return status_; }
  Cause cause() const { return cause_; }

 private:
  FileStatus status_;
  Cause cause_;
};

constexpr std::string_view k_binary_reason = "a binary file";
constexpr std::string_view k_minified_reason = "minified";

inline Unreadable damaged(std::string_view detail) {
  return {FileStatus::failed, str_cat("damaged or cut off: ", detail), Unreadable::Cause::damaged};
}

inline Unreadable needs_password() {
  return {FileStatus::unconverted, "needs a password: save a copy without one"};
}

inline Unreadable needs_libreoffice() {
  return {FileStatus::unconverted,
          "an older Word or PowerPoint file: `silica-core import` converts it with LibreOffice",
          Unreadable::Cause::needs_libreoffice};
}

inline Unreadable holds_private_key() {
  return {FileStatus::excluded, "a secret (it holds a private key): never indexed or served"};
}

inline Unreadable too_deep() {
  return {FileStatus::failed, str_cat("nests deeper than the limit of ", k_nesting_limit)};
}

inline Unreadable too_much_text(const workspace::Limits& limits) {
  return {FileStatus::failed, workspace::over_limit("its text is larger than", limits.extracted_mib, "extracted_mib")};
}

}  // namespace silica::extract
