#include "platform/socket.hpp"

// Windows' sockets are Berkeley's under other headers, so one file serves all systems.
#ifdef _WIN32
#include <winsock2.h>
// This header needs the one above.
#include <afunix.h>
#include <ws2tcpip.h>
#else
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>
#endif

#include <array>
#include <atomic>
#include <thread>

#include "platform/environment.hpp"
#include "platform/error.hpp"
#include "platform/path.hpp"
#include "platform/storage.hpp"
#include "platform/system.hpp"

namespace silica::inline platform {
namespace {

constexpr int k_send_seconds = 10;

#ifdef _WIN32
using Descriptor = SOCKET;
constexpr Descriptor k_no_socket = INVALID_SOCKET;
constexpr int k_both_ways = SD_BOTH;
constexpr int k_send_flags = 0;
constexpr DWORD k_send_timeout = 1000 * k_send_seconds;

std::error_code socket_error() {
  return {WSAGetLastError(), std::system_category()};
}
Descriptor open_socket(int domain) {
  [[maybe_unused]] static const int started = [] {
    WSADATA data;
    return WSAStartup(MAKEWORD(2, 2), &data);
  }();
  return WSASocketW(domain, SOCK_STREAM, 0, nullptr, 0, WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
}
void close_socket(Descriptor descriptor) {
  closesocket(descriptor);
}
bool is_readable(Descriptor descriptor, int milliseconds) {
  WSAPOLLFD watched{descriptor, POLLIN};
  return WSAPoll(&watched, 1, milliseconds) > 0;
}
#else
using Descriptor = int;
constexpr Descriptor k_no_socket = -1;
constexpr int k_both_ways = SHUT_RDWR;
constexpr int k_send_flags = MSG_NOSIGNAL;
constexpr timeval k_send_timeout{.tv_sec = k_send_seconds};

std::error_code socket_error() {
  return {errno, std::generic_category()};
}
Descriptor open_socket(int domain) {
#ifdef __linux__
  return socket(domain, SOCK_STREAM | SOCK_CLOEXEC, 0);
#else
  return socket(domain, SOCK_STREAM, 0);
#endif
}
void close_socket(Descriptor descriptor) {
  close(descriptor);
}
bool is_readable(Descriptor descriptor, int milliseconds) {
  pollfd watched{descriptor, POLLIN};
  return poll(&watched, 1, milliseconds) > 0;
}
#endif

/// Only Linux wakes a thread that waits on a listening socket when that is shut down. Elsewhere it looks now and then.
constexpr int k_longest_wait_ms = k_own_system == System::gnu_linux ? INT32_MAX : 200;

// Clients start a server with few variables, so the folder must not depend on TMPDIR or TEMP.
#if defined(__APPLE__)
std::string socket_folder() {
  std::array<char, 256> path{};
  confstr(_CS_DARWIN_USER_TEMP_DIR, path.data(), path.size());
  return path.data();
}
#elif defined(_WIN32)
std::string socket_folder() {
  return home_folder() + "/AppData/Local/Temp";
}
#endif

/// Linux has names that leave no file behind. Elsewhere the socket is a file in the user's own temporary folder.
sockaddr_un address_for_user(const std::string& name) {
  sockaddr_un address{.sun_family = AF_UNIX};
#ifdef __linux__
  ("silica-core/" + std::to_string(geteuid()) + '/' + name).copy(address.sun_path + 1, sizeof address.sun_path - 1);
#else
  const std::string path = join_path(socket_folder(), "silica-" + name.substr(0, 24));
  if (path.size() < sizeof address.sun_path) path.copy(address.sun_path, path.size());
#endif
  return address;
}

bool is_own_user([[maybe_unused]] Descriptor descriptor) {
#if defined(__linux__)
  ucred peer{};
  socklen_t size = sizeof peer;
  return getsockopt(descriptor, SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 && peer.uid == geteuid();
#elif defined(__APPLE__)
  uid_t user = 0;
  gid_t group = 0;
  return getpeereid(descriptor, &user, &group) == 0 && user == geteuid();
#else
  return true;  // Other users may not open the socket's folder.
#endif
}

template <class Address>
sockaddr* generic(Address& address) {
  return reinterpret_cast<sockaddr*>(&address);
}

template <class Address>
void bind_and_listen(Descriptor descriptor, Address address, const std::string& shown) {
  if (bind(descriptor, generic(address), sizeof address) != 0 || listen(descriptor, SOMAXCONN) != 0)
    throw SystemError("listen on", shown, socket_error());
}

template <class Value>
void set_option(Descriptor descriptor, int level, int option, const Value& value) {
  setsockopt(descriptor, level, option, reinterpret_cast<const char*>(&value), sizeof value);
}

}  // namespace

struct Socket::State {
  State(Descriptor opened, bool local) : descriptor(opened), is_local(local) {
    if (descriptor == k_no_socket) throw SystemError("make", "a socket", socket_error());
#ifdef __APPLE__
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
#endif
    set_option(descriptor, SOL_SOCKET, SO_SNDTIMEO, k_send_timeout);
  }
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() { close_socket(descriptor); }

  Descriptor descriptor;
  bool is_local;  ///< A local peer must be the same user. A TCP peer has no user, so the caller must authenticate it.
  std::atomic<bool> is_shut = false;
};

Socket Socket::listen_on_loopback(uint16_t port) {
  const auto state = std::make_shared<State>(open_socket(AF_INET), false);
  // On Windows this option would let another program take the port.
  if (k_own_system != System::windows) set_option(state->descriptor, SOL_SOCKET, SO_REUSEADDR, 1);
  set_option(state->descriptor, IPPROTO_TCP, TCP_NODELAY, 1);
  sockaddr_in address{.sin_family = AF_INET, .sin_port = htons(port)};
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  bind_and_listen(state->descriptor, address, "port " + std::to_string(port));
  return Socket(state);
}

Socket Socket::listen_for_user(const std::string& name) {
  const auto state = std::make_shared<State>(open_socket(AF_UNIX), true);
  const sockaddr_un address = address_for_user(name);
  // A listener that has ended leaves its file behind.
  if (address.sun_path[0] != '\0' && !connect_to_user(name)) disk_storage().remove(address.sun_path);
  bind_and_listen(state->descriptor, address, "a local socket");
  return Socket(state);
}

std::optional<Socket> Socket::connect_to_user(const std::string& name) {
  const Descriptor descriptor = open_socket(AF_UNIX);
  if (descriptor == k_no_socket) return std::nullopt;  // A sandbox may forbid sockets.
  Socket made(std::make_shared<State>(descriptor, true));
  sockaddr_un address = address_for_user(name);
  if (connect(descriptor, generic(address), sizeof address) != 0 || !is_own_user(descriptor)) return std::nullopt;
  return made;
}

uint16_t Socket::port() const {
  sockaddr_in address{};
  socklen_t size = sizeof address;
  getsockname(state_->descriptor, generic(address), &size);
  return ntohs(address.sin_port);
}

std::optional<Socket> Socket::accept() const {
  while (!state_->is_shut) {
    if (!is_readable(state_->descriptor, k_longest_wait_ms) || state_->is_shut) continue;
#ifdef __linux__
    const Descriptor descriptor = accept4(state_->descriptor, nullptr, nullptr, SOCK_CLOEXEC);
#else
    const Descriptor descriptor = ::accept(state_->descriptor, nullptr, nullptr);
#endif
    if (descriptor == k_no_socket) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));  // We may be out of file descriptors.
      continue;
    }
    Socket client(std::make_shared<State>(descriptor, state_->is_local));
    if (!state_->is_local || is_own_user(descriptor)) return client;
  }
  return std::nullopt;
}

std::string Socket::receive(Deadline deadline) const {
  std::array<char, 65536> buffer;
  while (!state_->is_shut) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now()).count();
    if (left <= 0) break;
    if (!is_readable(state_->descriptor, static_cast<int>(std::min<int64_t>(left, k_longest_wait_ms)))) continue;
    const auto count = recv(state_->descriptor, buffer.data(), sizeof buffer, 0);
    if (count >= 0) return {buffer.data(), static_cast<size_t>(count)};
    if (socket_error() != std::errc::interrupted) break;
  }
  return {};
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
    const auto size = static_cast<int>(std::min<size_t>(bytes.size(), INT32_MAX));
    const auto count = ::send(state_->descriptor, bytes.data(), size, k_send_flags);
    if (count < 0 && socket_error() != std::errc::interrupted) return false;
    bytes.remove_prefix(count < 0 ? 0 : count);
  }
  return true;
}

void Socket::shut_down() const {
  state_->is_shut = true;
  shutdown(state_->descriptor, k_both_ways);
}

}  // namespace silica::inline platform
