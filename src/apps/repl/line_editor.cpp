#include "apps/repl/line_editor.hpp"

#include <unistd.h>

#include <clocale>
#include <iostream>
#include <memory>

#include "util/error.hpp"
#include "util/file.hpp"
#include "util/log.hpp"
#include "util/path.hpp"
#include "util/process.hpp"
#include "util/storage.hpp"
#include "util/strings.hpp"

namespace silica::repl {
namespace {

constexpr int k_history_lines = 1000;

/// libedit drops what its locale cannot spell. The process's own locale must stay, since parsers depend on it.
class Utf8Locale {
 public:
  Utf8Locale() : previous_(uselocale(utf8())) {}
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { uselocale(previous_); }

 private:
  static locale_t utf8() {
    static const locale_t made = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    return made;
  }

  locale_t previous_;
};

}  // namespace

LineEditor::LineEditor(std::string history_path) : history_path_(std::move(history_path)) {
  termios mode{};
  if (!is_terminal(STDOUT_FILENO) || tcgetattr(STDIN_FILENO, &mode) != 0) return;
  terminal_ = mode;
  try {
    libedit_ = SharedLibrary({"libedit.so.2", "libedit.so.0"}, "install libedit (Debian: libedit2) for line editing");
    const Utf8Locale locale;
    *libedit_->function<int>("rl_catch_signals") = 0;
    libedit_->function<void(int)>("stifle_history")(k_history_lines);
    libedit_->function<int(const char*)>("read_history")(history_path_.c_str());
    disk_storage().make_folders(std::string(parent_path(history_path_)), k_private_folder);
  } catch (const Error& error) {
    log_warning(error.what());
  }
}

std::optional<std::string> LineEditor::read(const std::string& prompt) {
  if (libedit_) return read_edited(prompt);
  if (terminal_) write_all(STDOUT_FILENO, prompt);
  std::string line;
  return std::getline(std::cin, line) ? std::optional(line) : std::nullopt;
}

std::optional<std::string> LineEditor::read_edited(const std::string& prompt) {
  const Utf8Locale locale;
  const std::unique_ptr<char, void (*)(void*)> line(libedit_->function<char*(const char*)>("readline")(prompt.c_str()),
                                                    std::free);
  if (!line) return std::nullopt;
  if (!trim(line.get()).empty()) {
    libedit_->function<int(const char*)>("add_history")(line.get());
    libedit_->function<int(const char*)>("write_history")(history_path_.c_str());
  }
  return line.get();
}

void LineEditor::restore_terminal() const {
  if (terminal_) tcsetattr(STDIN_FILENO, TCSANOW, &*terminal_);
}

}  // namespace silica::repl
