#pragma once

#include <stdexcept>
#include <string>

#include "silica/status.hpp"

namespace silica {

/// A file gives no document. `what()` is the `reason` that `files` shows.
class Unreadable : public std::runtime_error {
 public:
  Unreadable(FileStatus status, const std::string& reason) : std::runtime_error(reason), status_(status) {}
  FileStatus status() const { return status_; }

 private:
  FileStatus status_;
};

/// Work was abandoned on request. It says nothing about the file.
struct Stopped : std::exception {};

}  // namespace silica
