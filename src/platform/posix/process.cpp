#include "platform/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <thread>

#include "platform/posix/descriptors.hpp"
#include "platform/posix/system.hpp"
#include "platform/scheduling.hpp"
#include "platform/stream.hpp"

namespace silica::inline platform {
namespace {

using Clock = std::chrono::steady_clock;
using End = CommandResult::End;

struct Pipe {
  Pipe() {
    std::array<int, 2> ends{};
    if (make_private_pipe(ends) != 0) throw last_failure("make", "a pipe");
    reader = Handle(ends[0]);
    writer = Handle(ends[1]);
  }

  Handle reader;
  Handle writer;
};

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
  return pointers;
}

std::vector<char*> environment_with(const std::vector<std::string>& variables) {
  std::vector<char*> pointers = pointers_to(variables);
  for (char** entry = own_environment(); *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::string_view name = text.substr(0, text.find('=') + 1);
    if (std::ranges::none_of(variables, [&](const auto& set) { return set.starts_with(name); })) {
      pointers.push_back(*entry);
    }
  }
  return pointers;
}

pid_t spawn(const Command& command, int output, int errors) {
  std::vector<char*> arguments = pointers_to(command.arguments);
  std::vector<char*> environment = environment_with(command.variables);
  arguments.push_back(nullptr);
  environment.push_back(nullptr);
  const Handle nothing(open("/dev/null", O_RDONLY | O_CLOEXEC));
  const pid_t parent = getpid();

  const pid_t child = fork();
  if (child < 0) throw last_failure("start", command.arguments.front());
  if (child > 0) {
    setpgid(child, child);
    return child;
  }
  // Other threads may have held locks at the fork, so the child makes only system calls from here on.
  setpgid(0, 0);
  confine_child(command, parent);
  signal(SIGPIPE, SIG_DFL);
  dup2(command.input >= 0 ? command.input : nothing.get(), STDIN_FILENO);
  dup2(output, STDOUT_FILENO);
  dup2(errors, STDERR_FILENO);
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  const auto seconds = static_cast<rlim_t>(command.cpu_limit.count());
  const rlimit cpu{seconds, seconds + 5};
  if (seconds != 0) setrlimit(RLIMIT_CPU, &cpu);
  signal(SIGXCPU, SIG_DFL);
  execve(arguments[0], arguments.data(), environment.data());
  _exit(127);
}

/// Appends the available bytes to `sink`, and stops polling the descriptor at end of file.
void drain(pollfd& source, std::string& sink) {
  if (source.revents == 0) return;
  const std::string bytes = Stream(source.fd).read_some();
  sink += bytes;
  if (bytes.empty()) source.fd = -1;
}

bool has_ended(pid_t child) {
  siginfo_t info{};
  return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

/// Collects the child's output until it ends or passes a limit.
End supervise(const Command& command, pid_t child, std::array<pollfd, 2> sources, CommandResult& result) {
  constexpr int k_poll_ms = 50;
  constexpr size_t k_kept_errors = 2000;
  const auto deadline = Clock::now() + command.time_limit;
  while (true) {
    if (sources[0].fd < 0 && sources[1].fd < 0) {
      if (has_ended(child)) return End::exited;
      std::this_thread::sleep_for(std::chrono::microseconds(200));
    } else if (poll(sources.data(), sources.size(), k_poll_ms) > 0) {
      drain(sources[0], result.output);
      drain(sources[1], result.errors);
      if (result.errors.size() > k_kept_errors) result.errors.erase(0, result.errors.size() - k_kept_errors);
    } else if (has_ended(child) && poll(sources.data(), sources.size(), 0) == 0) {
      return End::exited;  // A grandchild process still holds the pipes open.
    }
    if (result.output.size() > command.output_limit) return End::too_much_output;
    if (is_over_memory(command, child)) return End::too_much_memory;
    if (command.stop.stop_requested()) return End::stopped;
    if (Clock::now() > deadline) return End::timed_out;
  }
}

End end_by_signal(int signal) {
  if (signal == SIGXCPU) return End::too_much_cpu;
  return signal == SIGKILL || signal == SIGTERM || signal == SIGINT || signal == SIGHUP ? End::killed : End::signalled;
}

}  // namespace

CommandResult run_command(const Command& command) {
  Pipe output;
  Pipe errors;
  const pid_t child = spawn(command, output.writer.get(), errors.writer.get());
  output.writer = {};
  errors.writer = {};

  int status = 0;
  const auto reap = [&] {
    kill(-child, SIGKILL);
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
  };
  CommandResult result;
  try {
    result.end = supervise(command, child, {{{output.reader.get(), POLLIN}, {errors.reader.get(), POLLIN}}}, result);
  } catch (...) {
    reap();
    throw;
  }
  reap();
  if (result.end == End::exited && WIFSIGNALED(status)) result.end = end_by_signal(WTERMSIG(status));
  result.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
  return result;
}

void start_detached(const std::vector<std::string>& arguments) {
  constexpr int k_usual_descriptors = 1024;
  std::vector<char*> pointers = pointers_to(arguments);
  pointers.push_back(nullptr);
  const pid_t child = fork();
  if (child < 0) throw last_failure("start", arguments.front());
  if (child > 0) {
    while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
    }
    return;
  }
  // The second fork leaves the program to init, so that nobody has to wait for it.
  if (setsid() < 0 || chdir("/") != 0 || fork() != 0) _exit(0);
  // Whoever reads our output waits until every copy of that pipe is closed.
  for (int descriptor = 0; descriptor < k_usual_descriptors; ++descriptor) close(descriptor);
  for (int stream = 0; stream < 3; ++stream) open("/dev/null", O_RDWR);
  execve(pointers[0], pointers.data(), own_environment());
  _exit(127);
}

void ignore_write_signals() {
  signal(SIGPIPE, SIG_IGN);
  signal(SIGXFSZ, SIG_IGN);
}

std::chrono::nanoseconds thread_cpu_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

int32_t process_id() {
  return getpid();
}

bool is_running(int32_t process) {
  return kill(process, 0) == 0 || errno != ESRCH;
}

std::string signal_name(int code) {
  return strsignal(code);
}

}  // namespace silica::inline platform
