#include "support/http_stub.hpp"

#include <arpa/inet.h>
#include <sys/socket.h>

#include <array>
#include <stdexcept>

namespace silica::test {
namespace {

bool is_whole(const std::string& request) {
  const std::size_t body = request.find("\r\n\r\n");
  const std::size_t length = request.find("Content-Length: ");
  return body != std::string::npos &&
         request.size() >= body + 4 + (length < body ? std::stoul(request.substr(length + 16, 20)) : 0);
}

}  // namespace

HttpStub::HttpStub(std::string body, int status) : listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  if (bind(listener_.get(), generic, size) != 0 || listen(listener_.get(), 4) != 0 ||
      getsockname(listener_.get(), generic, &size) != 0) {
    throw std::runtime_error("cannot listen on loopback");
  }
  url_ = "http://127.0.0.1:" + std::to_string(ntohs(address.sin_port));
  body.insert(0, "HTTP/1.1 " + std::to_string(status) +
                     " X\r\nConnection: close\r\nContent-Length: " + std::to_string(body.size()) + "\r\n\r\n");
  thread_ = std::thread([this, response = std::move(body)] { serve(response); });
}

HttpStub::~HttpStub() {
  shutdown(listener_.get(), SHUT_RDWR);
  thread_.join();
}

std::string HttpStub::request() const {
  const std::scoped_lock lock(mutex_);
  return request_;
}

void HttpStub::serve(const std::string& response) {
  for (int accepted = 0; (accepted = accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
    const Descriptor client(accepted);
    const std::scoped_lock lock(mutex_);
    request_.clear();
    std::array<char, 65536> buffer{};
    for (ssize_t count = 0; !is_whole(request_) && (count = recv(accepted, buffer.data(), buffer.size(), 0)) > 0;) {
      request_.append(buffer.data(), count);
    }
    send(accepted, response.data(), response.size(), MSG_NOSIGNAL);
  }
}

}  // namespace silica::test
