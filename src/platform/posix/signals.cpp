#include "platform/signals.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "platform/posix/descriptors.hpp"

namespace silica::inline platform {
namespace {

/// Very little is safe in a signal handler, so it only writes the signal's number to this pipe.
std::array<int, 2> signal_pipe{-1, -1};

void note_signal(int number) {
  const int saved = errno;
  const auto byte = static_cast<char>(number);
  [[maybe_unused]] const ssize_t written = write(signal_pipe[1], &byte, 1);
  errno = saved;
}

}  // namespace

void catch_signals(Signals which) {
  if (pipe(signal_pipe.data()) != 0) throw last_failure("make", "a pipe");
  for (const int end : signal_pipe) fcntl(end, F_SETFD, FD_CLOEXEC);
  struct sigaction action{};
  action.sa_handler = note_signal;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  if (which == Signals::interrupt) return;
  for (const int number : {SIGTERM, SIGHUP, SIGQUIT}) sigaction(number, &action, nullptr);
}

bool wait_for_signal() {
  char byte = 0;
  while (read(signal_pipe[0], &byte, 1) < 0 && errno == EINTR) {
  }
  return byte != 0;
}

}  // namespace silica::inline platform
