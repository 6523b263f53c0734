#pragma once

#include <cstdio>
#include <string>
#include <string_view>
#include <system_error>

#include "platform/handle.hpp"

namespace silica::inline platform {

/// A byte stream with no translation of line endings. It does not own its handle.
class Stream {
 public:
  explicit Stream(NativeHandle native = k_no_handle) : native_(native) {}

  /// Waits for input, and returns what has come. The result is empty at the end of the input.
  std::string read_some() const;
  /// Writes all of the bytes, or returns the reason why it could not.
  std::error_code write(std::string_view bytes) const;
  bool is_terminal() const;
  NativeHandle native() const { return native_; }

 private:
  NativeHandle native_;
};

Stream standard_input();
Stream standard_output();
Stream standard_error();

/// Makes the standard streams carry bytes unchanged, and a terminal show UTF-8 and colours. `main` calls this first.
void prepare_standard_streams();

/// Lets a C library read these bytes, which must outlive the file. Returns null if it cannot.
std::FILE* open_as_c_file(std::string_view bytes);

/// Reads from any path that a user names, even a pipe or a symlink, and stops at about `most` bytes. An empty path
/// means stdin.
std::string read_stream(const std::string& path, size_t most);

}  // namespace silica::inline platform
