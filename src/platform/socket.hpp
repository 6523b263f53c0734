#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "platform/handle.hpp"

namespace silica::inline platform {

using Deadline = std::chrono::steady_clock::time_point;

inline Deadline deadline_in(std::chrono::milliseconds time) {
  return std::chrono::steady_clock::now() + time;
}

/// A stream socket on this machine. What makes one throws SystemError.
class Socket {
 public:
  /// On 127.0.0.1. Port 0 is any.
  static Socket listen_on_loopback(uint16_t port);
  /// The name, of up to 64 letters and digits, is this user's alone and vanishes with the process. Other users are
  /// never accepted.
  static Socket listen_for_user(const std::string& name);
  /// Nothing unless a process of this user listens under the name.
  static std::optional<Socket> connect_to_user(const std::string& name);

  uint16_t port() const;
  /// Nothing after `shut_down`.
  std::optional<Socket> accept() const;
  /// What has come; empty at the end of the stream, and past the deadline.
  std::string receive(Deadline deadline = Deadline::max()) const;
  /// Up to the next newline, after which the peer must have sent nothing.
  std::optional<std::string> receive_line(Deadline deadline) const;
  /// False if the peer is gone, or has taken nothing for ten seconds.
  bool send(std::string_view bytes) const;
  /// Ends what other threads are waiting for on it.
  void shut_down() const;

 private:
  explicit Socket(NativeHandle descriptor);
  bool peer_is_trusted() const;

  Handle descriptor_;
};

}  // namespace silica::inline platform
