#pragma once

#include <mutex>

#include "apps/obsidian/web_socket_codec.hpp"
#include "platform/socket.hpp"

namespace silica::obsidian {

/// The server's end of one WebSocket. One thread receives, and any may send.
class WebSocket {
 public:
  explicit WebSocket(Socket socket);

  /// The next message. Nothing once the connection has ended, or past the deadline.
  std::optional<std::string> receive(Deadline deadline = Deadline::max());
  void send(const std::string& text);
  /// It also ends `receive`.
  void close();
  std::string origin();

 private:
  Socket socket_;
  std::mutex mutex_;
  WebSocketCodec codec_;
};

}  // namespace silica::obsidian
