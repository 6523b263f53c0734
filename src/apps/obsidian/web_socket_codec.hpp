#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

// This header and its source are C++17, because WebSocket++ 0.8 does not compile as C++20.
namespace silica::obsidian {

/// The server side of the WebSocket protocol. It does no I/O: the caller passes bytes in and out. It is not
/// thread-safe.
class WebSocketCodec {
 public:
  WebSocketCodec(const std::function<bool(std::string_view)>& send_bytes, const std::function<void()>& hang_up);
  ~WebSocketCodec();

  /// Takes bytes from the peer. Returns false if the connection accepts no more.
  bool feed(std::string_view bytes);
  std::optional<std::string> next_message();
  void send(const std::string& text);
  /// Closes the connection with status 1000 (normal closure).
  void close();
  /// Returns the handshake's Origin header, or an empty string if it had none.
  std::string origin() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace silica::obsidian
