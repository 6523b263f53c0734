#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace silica::inline platform {

using Deadline = std::chrono::steady_clock::time_point;

inline Deadline deadline_in(std::chrono::milliseconds time) {
  return std::chrono::steady_clock::now() + time;
}

/// A stream socket on this machine. The functions that create one throw SystemError.
class Socket {
 public:
  /// Listens on 127.0.0.1. Port 0 picks any free port.
  static Socket listen_on_loopback(uint16_t port);
  /// Listens on a local socket that only this user can connect to. The name has up to 64 letters and digits, and is
  /// released when the process exits.
  static Socket listen_for_user(const std::string& name);
  /// Returns nothing unless one of this user's processes is listening under that name.
  static std::optional<Socket> connect_to_user(const std::string& name);

  uint16_t port() const;
  /// Waits for a connection. Returns nothing after `shut_down`.
  std::optional<Socket> accept() const;
  /// Returns the bytes that have arrived. The result is empty at the end of the stream or after the deadline.
  std::string receive(Deadline deadline = Deadline::max()) const;
  /// Reads one line. The peer must not send anything after the newline.
  std::optional<std::string> receive_line(Deadline deadline) const;
  /// Returns false if the peer is gone or has read nothing for ten seconds.
  bool send(std::string_view bytes) const;
  /// Unblocks any threads that are waiting on this socket.
  void shut_down() const;

 private:
  struct State;
  explicit Socket(std::shared_ptr<State> state) : state_(std::move(state)) {}

  std::shared_ptr<State> state_;
};

}  // namespace silica::inline platform
