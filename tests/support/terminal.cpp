#include "support/terminal.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <termios.h>

#include <cstdlib>

namespace silica::test {
namespace {

Channel make_terminal() {
  Descriptor master(checked(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC), "posix_openpt"));
  checked(grantpt(master.get()), "grantpt");
  checked(unlockpt(master.get()), "unlockpt");
  Descriptor slave(checked(open(ptsname(master.get()), O_RDWR | O_NOCTTY | O_CLOEXEC), "open terminal"));
  termios mode{};
  checked(tcgetattr(slave.get(), &mode), "tcgetattr");
  cfmakeraw(&mode);
  checked(tcsetattr(slave.get(), TCSANOW, &mode), "tcsetattr");
  const winsize size{24, 100, 0, 0};
  checked(ioctl(slave.get(), TIOCSWINSZ, &size), "TIOCSWINSZ");
  return {std::move(master), std::move(slave)};
}

}  // namespace

Result run_on_terminal(Launch launch, Stream stream) {
  launch.variables.emplace("TERM", "xterm");
  if (stream == Stream::out) return Process(launch, make_terminal(), make_pipe()).finish();
  return Process(launch, make_pipe(), make_terminal()).finish();
}

std::string without_escapes(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i, 2) == "\x1B[") {
      for (i += 2; i < text.size() && text[i] < '@';) ++i;
    } else {
      plain += text[i];
    }
  }
  return plain;
}

}  // namespace silica::test
