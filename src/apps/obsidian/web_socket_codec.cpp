#include "apps/obsidian/web_socket_codec.hpp"

#include <deque>
#include <websocketpp/config/core.hpp>
#include <websocketpp/server.hpp>

namespace silica::obsidian {

using Endpoint = websocketpp::server<websocketpp::config::core>;
using Handle = websocketpp::connection_hdl;

struct WebSocketCodec::State {
  Endpoint endpoint;
  Endpoint::connection_ptr connection;
  std::deque<std::string> received;
};

WebSocketCodec::WebSocketCodec(const std::function<bool(std::string_view)>& send_bytes,
                               const std::function<void()>& hang_up)
    : state_(std::make_unique<State>()) {
  Endpoint& endpoint = state_->endpoint;
  endpoint.clear_access_channels(websocketpp::log::alevel::all);
  endpoint.clear_error_channels(websocketpp::log::elevel::all);
  endpoint.set_max_message_size(size_t{32} << 20);
  endpoint.set_max_http_body_size(0);
  endpoint.set_user_agent("silica-core");
  endpoint.set_message_handler([state = state_.get()](const Handle&, const Endpoint::message_ptr& message) {
    state->received.push_back(std::move(message->get_raw_payload()));
  });
  endpoint.set_write_handler([send_bytes](const Handle&, const char* bytes, size_t size) {
    return send_bytes({bytes, size}) ? std::error_code() : std::make_error_code(std::errc::broken_pipe);
  });
  endpoint.set_shutdown_handler([hang_up](const Handle&) {
    hang_up();
    return std::error_code();
  });
  state_->connection = endpoint.get_connection();
  state_->connection->start();
}

WebSocketCodec::~WebSocketCodec() {
  state_->connection->eof();  // A read that is still pending would keep the connection alive.
}

bool WebSocketCodec::feed(std::string_view bytes) {
  return state_->connection->read_all(bytes.data(), bytes.size()) > 0;
}

std::optional<std::string> WebSocketCodec::next_message() {
  if (state_->received.empty()) return std::nullopt;
  std::string message = std::move(state_->received.front());
  state_->received.pop_front();
  return message;
}

void WebSocketCodec::send(const std::string& text) {
  [[maybe_unused]] const std::error_code closed = state_->connection->send(text, websocketpp::frame::opcode::text);
}

void WebSocketCodec::close() {
  std::error_code already_closed;
  state_->connection->close(websocketpp::close::status::normal, "", already_closed);
}

std::string WebSocketCodec::origin() const {
  return state_->connection->get_request_header("Origin");
}

}  // namespace silica::obsidian
