#include "apps/obsidian/web_socket.hpp"

namespace silica::obsidian {

WebSocket::WebSocket(Socket socket)
    : socket_(std::move(socket)),
      codec_([this](std::string_view bytes) { return socket_.send(bytes); }, [this] { socket_.shut_down(); }) {}

std::optional<std::string> WebSocket::receive(Deadline deadline) {
  for (std::unique_lock lock(mutex_);;) {
    if (auto message = codec_.next_message()) return message;
    lock.unlock();
    const std::string bytes = socket_.receive(deadline);
    lock.lock();
    if (bytes.empty() || !codec_.feed(bytes)) return std::nullopt;
  }
}

void WebSocket::send(const std::string& text) {
  const std::scoped_lock lock(mutex_);
  codec_.send(text);
}

void WebSocket::close() {
  const std::scoped_lock lock(mutex_);
  codec_.close();
  socket_.shut_down();
}

std::string WebSocket::origin() {
  const std::scoped_lock lock(mutex_);
  return codec_.origin();
}

}  // namespace silica::obsidian
