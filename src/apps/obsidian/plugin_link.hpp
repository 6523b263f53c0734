#pragma once

#include <condition_variable>
#include <mutex>

#include "apps/obsidian/web_socket.hpp"
#include "notes/relay.hpp"
#include "util/json.hpp"

namespace silica::obsidian {

constexpr int k_protocol_version = 1;

/// One connection of the Obsidian plugin. One thread receives, and any may send or write.
class PluginLink {
 public:
  explicit PluginLink(Socket socket) : socket_(std::move(socket)) {}

  /// Waits for the plugin's hello and checks it. If that fails, it says goodbye and returns false.
  bool authenticate(const std::string& token);
  /// The next frame that is no answer to a `write`. Nothing once the connection has ended.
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
  std::map<int64_t, std::shared_ptr<Pending>> pending_;  ///< Until they are answered, even if no one waits any more.
  bool has_ended_ = false;
};

}  // namespace silica::obsidian
