#pragma once

#include <condition_variable>
#include <mutex>

#include "apps/obsidian/web_socket.hpp"
#include "notes/relay.hpp"
#include "util/json.hpp"

namespace silica::obsidian {

constexpr int k_protocol_version = 1;

/// One connection from the Obsidian plugin. Only one thread may receive; any thread may send or write.
class PluginLink {
 public:
  explicit PluginLink(Socket socket) : socket_(std::move(socket)) {}

  /// Waits for the plugin's hello and checks it. On failure, closes the connection and returns false.
  bool authenticate(const std::string& token);
  /// Returns the next frame that is not a reply to a `write`, or nothing once the connection has ended.
  std::optional<Json> receive();
  void send(const Json& frame) { socket_.send(to_text(frame)); }
  void say_goodbye(std::string_view reason);

  notes::RelayOutcome write(const notes::RelayedWrite& write);

 private:
  struct Pending {
    std::string path;
    std::optional<notes::RelayOutcome> answer;
  };

  WebSocket socket_;
  std::mutex mutex_;
  std::condition_variable answered_;
  int64_t next_id_ = 0;
  /// Writes stay here until they are answered, even after the caller has timed out.
  std::map<int64_t, std::shared_ptr<Pending>> pending_;
  bool has_ended_ = false;
};

}  // namespace silica::obsidian
