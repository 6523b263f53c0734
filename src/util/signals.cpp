#include "util/signals.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "util/error.hpp"

namespace silica::inline util {
namespace {

/// A handler may do next to nothing, so it only writes the signal's number here.
std::array<int, 2> signal_pipe{-1, -1};

void note_signal(int number) {
  const int saved = errno;
  const auto byte = static_cast<char>(number);
  [[maybe_unused]] const ssize_t written = write(signal_pipe[1], &byte, 1);
  errno = saved;
}

}  // namespace

void catch_signals(std::initializer_list<int> numbers) {
  if (pipe2(signal_pipe.data(), O_CLOEXEC) != 0) throw SystemError("make", "a pipe");
  struct sigaction action{};
  action.sa_handler = note_signal;
  action.sa_flags = SA_RESTART;
  for (const int number : numbers) sigaction(number, &action, nullptr);
}

int wait_for_signal() {
  char byte = 0;
  while (read(signal_pipe[0], &byte, 1) < 0 && errno == EINTR) {
  }
  return byte;
}

}  // namespace silica::inline util
