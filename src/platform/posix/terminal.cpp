#include "platform/terminal.hpp"

#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include <clocale>
#ifdef __APPLE__
#include <xlocale.h>
#endif

#include "platform/system.hpp"

namespace silica::inline platform {

std::function<void()> save_terminal_mode() {
  termios mode{};
  if (isatty(STDOUT_FILENO) != 1 || tcgetattr(STDIN_FILENO, &mode) != 0) return {};
  return [mode] { tcsetattr(STDIN_FILENO, TCSANOW, &mode); };
}

std::optional<size_t> terminal_columns() {
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0) return std::nullopt;
  return size.ws_col > 0 ? size.ws_col : 80;
}

void with_utf8_locale(const std::function<void()>& work) {
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, k_own_system == System::macos ? "UTF-8" : "C.UTF-8", nullptr);
  const locale_t previous = uselocale(utf8);
  try {
    work();
  } catch (...) {
    uselocale(previous);
    throw;
  }
  uselocale(previous);
}

}  // namespace silica::inline platform
