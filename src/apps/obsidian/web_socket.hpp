#pragma once

#include <mutex>

#include "apps/obsidian/web_socket_codec.hpp"
#include "platform/socket.hpp"

namespace silica::obsidian {

/// The server end of one WebSocket. Only one thread may receive; any thread may send.
class WebSocket {
 public:
  explicit WebSocket(Socket socket);

  /// Returns the next message, or nothing if the connection has ended or the deadline has passed.
  std::optional<std::string> receive(Deadline deadline = Deadline::max());
  void send(const std::string& text);
  /// Closes the connection, which also unblocks `receive`.
  void close();
  std::string origin();

 private:
  Socket socket_;
  std::mutex mutex_;
  WebSocketCodec codec_;
};

}  // namespace silica::obsidian
