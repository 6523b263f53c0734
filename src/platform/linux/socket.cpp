#include "platform/socket.hpp"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <thread>

#include "platform/posix/descriptors.hpp"
#include "platform/stream.hpp"

namespace silica::inline platform {
namespace {

/// Builds an address in Linux's abstract namespace, which leaves no socket file behind.
sockaddr_un address_for_user(const std::string& name) {
  sockaddr_un address{.sun_family = AF_UNIX};
  ("silica-core/" + std::to_string(geteuid()) + '/' + name).copy(address.sun_path + 1, sizeof address.sun_path - 1);
  return address;
}

template <class Address>
sockaddr* generic(Address& address) {
  return reinterpret_cast<sockaddr*>(&address);
}

template <class Address>
void bind_and_listen(int descriptor, Address address, const std::string& shown) {
  if (bind(descriptor, generic(address), sizeof address) != 0 || listen(descriptor, SOMAXCONN) != 0)
    throw last_failure("listen on", shown);
}

void switch_on(int descriptor, int level, int option) {
  const int on = 1;
  setsockopt(descriptor, level, option, &on, sizeof on);
}

}  // namespace

Socket::Socket(NativeHandle descriptor) : descriptor_(descriptor) {
  if (!descriptor_) throw last_failure("make", "a socket");
  const timeval timeout{.tv_sec = 10};
  setsockopt(descriptor, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
}

Socket Socket::listen_on_loopback(uint16_t port) {
  Socket made(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  switch_on(made.descriptor_.get(), SOL_SOCKET, SO_REUSEADDR);
  switch_on(made.descriptor_.get(), IPPROTO_TCP, TCP_NODELAY);
  bind_and_listen(made.descriptor_.get(), sockaddr_in{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}},
                  "port " + std::to_string(port));
  return made;
}

Socket Socket::listen_for_user(const std::string& name) {
  Socket made(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  bind_and_listen(made.descriptor_.get(), address_for_user(name), "a local socket");
  return made;
}

std::optional<Socket> Socket::connect_to_user(const std::string& name) {
  const int descriptor = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (descriptor < 0) return std::nullopt;  // A sandbox may forbid sockets.
  Socket made(descriptor);
  sockaddr_un address = address_for_user(name);
  if (connect(descriptor, generic(address), sizeof address) != 0 || !made.peer_is_trusted()) return std::nullopt;
  return made;
}

/// A local peer must be the same user. A TCP peer has no user id, so the caller must authenticate it.
bool Socket::peer_is_trusted() const {
  int domain = 0;
  socklen_t size = sizeof domain;
  if (getsockopt(descriptor_.get(), SOL_SOCKET, SO_DOMAIN, &domain, &size) == 0 && domain != AF_UNIX) return true;
  ucred peer{};
  size = sizeof peer;
  return getsockopt(descriptor_.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid();
}

uint16_t Socket::port() const {
  sockaddr_in address{};
  socklen_t size = sizeof address;
  getsockname(descriptor_.get(), generic(address), &size);
  return ntohs(address.sin_port);
}

std::optional<Socket> Socket::accept() const {
  while (true) {
    const int descriptor = accept4(descriptor_.get(), nullptr, nullptr, SOCK_CLOEXEC);
    if (descriptor >= 0) {
      if (Socket client(descriptor); client.peer_is_trusted()) return client;
    } else if (errno == EINVAL) {
      return std::nullopt;
    } else {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));  // We may be out of file descriptors.
    }
  }
}

std::string Socket::receive(Deadline deadline) const {
  for (pollfd watched{descriptor_.get(), POLLIN};;) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now()).count();
    if (left <= 0) return {};
    if (poll(&watched, 1, left > INT32_MAX ? -1 : static_cast<int>(left)) > 0)
      return Stream(descriptor_.get()).read_some();
  }
}

std::optional<std::string> Socket::receive_line(Deadline deadline) const {
  std::string line;
  while (!line.ends_with('\n')) {
    const std::string piece = receive(deadline);
    if (piece.empty()) return std::nullopt;
    line += piece;
  }
  line.pop_back();
  return line;
}

bool Socket::send(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = ::send(descriptor_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) return false;
    bytes.remove_prefix(std::max<ssize_t>(count, 0));
  }
  return true;
}

void Socket::shut_down() const {
  shutdown(descriptor_.get(), SHUT_RDWR);
}

}  // namespace silica::inline platform
