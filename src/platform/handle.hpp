#pragma once

#include <cstdint>
#include <utility>

namespace silica::inline platform {

/// The operating system's handle for an open file, pipe or socket.
#ifdef _WIN32
using NativeHandle = intptr_t;
#else
using NativeHandle = int;
#endif
constexpr NativeHandle k_no_handle = -1;

/// Owns a native handle, and closes it.
class Handle {
 public:
  Handle() = default;
  explicit Handle(NativeHandle native) : native_(native) {}
  Handle(Handle&& other) noexcept : native_(std::exchange(other.native_, k_no_handle)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(native_, other.native_);
    return *this;
  }
  ~Handle();

  NativeHandle get() const { return native_; }
  explicit operator bool() const { return native_ != k_no_handle; }

 private:
  NativeHandle native_ = k_no_handle;
};

}  // namespace silica::inline platform
