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

std::string http_response(const std::string& body, int status, const std::string& headers) {
  return "HTTP/1.1 " + std::to_string(status) + " X\r\n" + headers +
         "Connection: close\r\nContent-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
}

std::string body_of(const std::string& request) {
  return request.substr(request.find("\r\n\r\n") + 4);
}

HttpStub::HttpStub(const std::string& body, int status)
    : HttpStub([=](const std::string&) { return http_response(body, status); }) {}

HttpStub::HttpStub(Handler handler, const std::string& host)
    : listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {inet_addr(host.c_str())}};
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  if (bind(listener_.get(), generic, size) != 0 || listen(listener_.get(), 4) != 0 ||
      getsockname(listener_.get(), generic, &size) != 0) {
    throw std::runtime_error("cannot listen on loopback");
  }
  url_ = "http://" + host + ":" + std::to_string(ntohs(address.sin_port));
  thread_ = std::thread([this, answer = std::move(handler)] { serve(answer); });
}

HttpStub::~HttpStub() {
  shutdown(listener_.get(), SHUT_RDWR);
  thread_.join();
}

Strings HttpStub::requests() const {
  const std::scoped_lock lock(mutex_);
  return requests_;
}

void HttpStub::serve(const Handler& handler) {
  std::vector<Descriptor> waiting;
  for (int accepted = 0; (accepted = accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
    Descriptor client(accepted);
    std::string request;
    std::array<char, 65536> buffer{};
    for (ssize_t count = 0; !is_whole(request) && (count = recv(accepted, buffer.data(), buffer.size(), 0)) > 0;) {
      request.append(buffer.data(), count);
    }
    if (!is_whole(request)) continue;
    {
      const std::scoped_lock lock(mutex_);
      requests_.push_back(request);
    }
    const std::string response = handler(request);
    send(accepted, response.data(), response.size(), MSG_NOSIGNAL);
    if (response.empty()) waiting.push_back(std::move(client));
  }
}

}  // namespace silica::test
