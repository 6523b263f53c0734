#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

// This header and its source are C++17, because WebSocket++ 0.8 does not compile as C++20.
namespace silica::obsidian {

/// The server's side of the WebSocket protocol, without any I/O: bytes are handed in and out. For one thread at a time.
class WebSocketCodec {
 public:
  WebSocketCodec(const std::function<bool(std::string_view)>& send_bytes, const std::function<void()>& hang_up);
  ~WebSocketCodec();

  /// False if the connection takes no more.
  bool feed(std::string_view bytes);
  std::optional<std::string> next_message();
  void send(const std::string& text);
  /// With code 1000.
  void close();
  /// Of the handshake; empty if it named none.
  std::string origin() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace silica::obsidian
