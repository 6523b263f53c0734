#include "platform/stream.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "platform/posix/descriptors.hpp"

namespace silica::inline platform {

namespace {

/// Whether a failed read or write should be retried. It waits first if the parent process left the stream non-blocking.
bool may_retry(int descriptor, short event) {
  pollfd ready{descriptor, event};
  return errno == EINTR || (errno == EAGAIN && (poll(&ready, 1, -1) > 0 || errno == EINTR));
}

}  // namespace

Handle::~Handle() {
  if (*this) close(native_);
}

std::string Stream::read_some() const {
  std::array<char, 65536> buffer;
  while (true) {
    const ssize_t count = read(native_, buffer.data(), buffer.size());
    if (count >= 0) return {buffer.data(), static_cast<size_t>(count)};
    if (!may_retry(native_, POLLIN)) return {};
  }
}

std::error_code Stream::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::write(native_, bytes.data(), bytes.size());
    if (count < 0 && !may_retry(native_, POLLOUT)) return last_error();
    if (count > 0) bytes.remove_prefix(count);
  }
  return {};
}

bool Stream::is_terminal() const {
  return isatty(native_) == 1;
}

Stream standard_input() {
  return Stream(STDIN_FILENO);
}

Stream standard_output() {
  return Stream(STDOUT_FILENO);
}

Stream standard_error() {
  return Stream(STDERR_FILENO);
}

void prepare_standard_streams() {}

std::FILE* open_as_c_file(std::string_view bytes) {
  // Without the `b`, glibc 2.17 takes the first zero byte for the end of the file.
  return fmemopen(const_cast<char*>(bytes.data()), bytes.size(), "rb");
}

std::string read_stream(const std::string& path, size_t most) {
  const Handle file(path.empty() ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string bytes;
  std::array<char, 65536> buffer;
  for (ssize_t count = 1; count != 0 && bytes.size() < most;) {
    count = file ? read(file.get(), buffer.data(), buffer.size()) : -1;
    if (count < 0 && (!file || !may_retry(file.get(), POLLIN)))
      throw last_failure("read", path.empty() ? "stdin" : path);
    bytes.append(buffer.data(), std::max<ssize_t>(count, 0));
  }
  return bytes;
}

}  // namespace silica::inline platform
