#include "support/process.hpp"

#include <fcntl.h>
#include <grp.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <stdexcept>

#include "support/wait.hpp"
#include "support/wine.hpp"

namespace silica::test {
namespace {

std::vector<char*> pointers_to(Strings& strings) {
  std::vector<char*> pointers;
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

// Runs in the child, between fork and exec.
bool prepare_child(const Launch& launch, const std::array<int, 3>& streams) {
  for (int number = 0; number < 3; ++number) {
    if (dup2(streams[number], number) < 0) return false;
  }
  // An ignored signal is inherited, which would hide a program that forgets to ignore it.
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGXFSZ, SIG_DFL);
  for (const auto& [resource, value] : launch.limits) {
    const rlimit limit{value, value};
    if (setrlimit(resource, &limit) != 0) return false;
  }
  if (launch.user && (setgroups(0, nullptr) != 0 || setgid(*launch.user) != 0 || setuid(*launch.user) != 0)) {
    return false;
  }
  return chdir(launch.folder.c_str()) == 0;
}

void collect(Descriptor& source, std::string& text) {
  std::array<char, 65536> buffer;
  const ssize_t count = read(source.get(), buffer.data(), buffer.size());
  if (count > 0) {
    text.append(buffer.data(), count);
  } else if (count == 0 || errno != EINTR) {  // A terminal reports its end as EIO.
    source.close();
  }
}

}  // namespace

Channel make_pipe() {
  std::array<int, 2> ends{};
  checked(pipe2(ends.data(), O_CLOEXEC), "pipe2");
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

Process::Process(const Launch& asked, Channel out, Channel err)
    : out_(std::move(out.reader)), err_(std::move(err.reader)) {
  const Launch launch = asked.program.extension() == ".exe" ? through_wine(asked) : asked;
  std::signal(SIGPIPE, SIG_IGN);
  Strings arguments = Strings{launch.program.string()} + launch.arguments;
  Strings variables;
  for (const auto& [name, value] : launch.variables) variables.emplace_back(name).append("=").append(value);
  const std::vector<char*> argv = pointers_to(arguments);
  const std::vector<char*> envp = pointers_to(variables);
  // Opened here, as another user may not be allowed into the build folder.
  const Descriptor program(checked(open(launch.program.c_str(), O_RDONLY | O_CLOEXEC), launch.program.c_str()));
  Channel in = make_pipe();
  checked(fcntl(in.writer.get(), F_SETFL, O_NONBLOCK), "fcntl");

  pid_ = checked(fork(), "fork");
  if (pid_ == 0) {
    if (prepare_child(launch, {in.reader.get(), out.writer.get(), err.writer.get()})) {
      if (launch.user) fexecve(program.get(), argv.data(), envp.data());
      execve(argv[0], argv.data(), envp.data());
    }
    _exit(127);
  }
  in_ = std::move(in.writer);
  // The caller's arguments may outlive this call, and the streams end only when every writer is closed.
  out.writer.close();
  err.writer.close();
}

Process::~Process() {
  if (pid_ < 0) return;
  kill(pid_, SIGKILL);
  waitpid(pid_, nullptr, 0);
}

void Process::write(std::string_view bytes) {
  const std::string translated = with_windows_paths(bytes);
  unsent_ = translated;
  pump_until([&] { return unsent_.empty() || !in_.is_open(); });
  if (!std::exchange(unsent_, {}).empty()) throw std::runtime_error("stdin is closed; stderr: " + result_.err);
}

std::string Process::read_line() {
  pump_until([&] { return contains(result_.out, "\n") || !out_.is_open(); });
  const std::size_t end = result_.out.find('\n');
  if (end == std::string::npos) throw std::runtime_error("stdout ended; stderr: " + result_.err);
  std::string line = result_.out.substr(0, end);
  result_.out.erase(0, end + 1);
  return with_linux_paths(line);
}

void Process::send_signal(int number) {
  if (running()) kill(pid_, number);
}

bool Process::running() {
  int status = 0;
  rusage usage{};
  if (pid_ > 0 && wait4(pid_, &status, WNOHANG, &usage) == pid_) {
    pid_ = -1;
    result_.code = WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
    result_.peak_kib = usage.ru_maxrss;
  }
  return pid_ > 0;
}

Result Process::finish() {
  in_.close();
  pump_until([&] { return !out_.is_open() && !err_.is_open(); });
  if (!eventually([&] { return !running(); }, std::chrono::microseconds(200))) {
    throw std::runtime_error("the child closed its streams but did not exit");
  }
  return {result_.code, with_linux_paths(result_.out), with_linux_paths(result_.err), result_.peak_kib};
}

void Process::pump_until(const std::function<bool()>& done) {
  const auto deadline = std::chrono::steady_clock::now() + hang_guard;
  while (!done()) {
    if (std::chrono::steady_clock::now() > deadline)
      throw std::runtime_error("the child hangs; stderr: " + result_.err);
    std::array<pollfd, 3> streams{
        {{unsent_.empty() ? -1 : in_.get(), POLLOUT, 0}, {out_.get(), POLLIN, 0}, {err_.get(), POLLIN, 0}}};
    if (poll(streams.data(), streams.size(), 1000) <= 0) continue;
    if (streams[0].revents != 0) {
      const ssize_t count = ::write(in_.get(), unsent_.data(), unsent_.size());
      if (count >= 0) {
        unsent_.remove_prefix(count);
      } else if (errno == EPIPE) {
        in_.close();
      }
    }
    if (streams[1].revents != 0) collect(out_, result_.out);
    if (streams[2].revents != 0) collect(err_, result_.err);
  }
}

}  // namespace silica::test
