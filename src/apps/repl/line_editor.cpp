#include "apps/repl/line_editor.hpp"

#include <iostream>
#include <memory>
#include <tuple>

#include "platform/file.hpp"
#include "platform/process.hpp"
#include "platform/stream.hpp"
#include "platform/terminal.hpp"
#include "util/error.hpp"
#include "util/log.hpp"
#include "util/path.hpp"
#include "util/storage.hpp"
#include "util/strings.hpp"

namespace silica::repl {
namespace {

constexpr int k_history_lines = 1000;

}  // namespace

LineEditor::LineEditor(std::string history_path)
    : history_path_(std::move(history_path)), restore_(save_terminal_mode()) {
  if (!restore_ || file_names_of(SystemLibrary::edit).empty()) return;
  try {
    const DynamicLibrary& libedit =
        libedit_.emplace(file_names_of(SystemLibrary::edit), "install libedit (Debian: libedit2) for line editing");
    // libedit drops characters that the current locale cannot encode.
    with_utf8_locale([&] {
      *libedit.function<int>("rl_catch_signals") = 0;
      libedit.function<void(int)>("stifle_history")(k_history_lines);
      libedit.function<int(const char*)>("read_history")(history_path_.c_str());
    });
    disk_storage().make_folders(std::string(parent_path(history_path_)), k_private_folder);
  } catch (const Error& error) {
    log_warning(error.what());
  }
}

std::optional<std::string> LineEditor::read(const std::string& prompt) {
  if (libedit_) return read_edited(prompt);
  if (restore_) std::ignore = standard_output().write(prompt);
  std::string line;
  return std::getline(std::cin, line) ? std::optional(line) : std::nullopt;
}

std::optional<std::string> LineEditor::read_edited(const std::string& prompt) {
  std::optional<std::string> typed;
  with_utf8_locale([&] {
    const std::unique_ptr<char, void (*)(void*)> line(
        libedit_->function<char*(const char*)>("readline")(prompt.c_str()), std::free);
    if (!line) return;
    typed = line.get();
    if (trim(*typed).empty()) return;
    libedit_->function<int(const char*)>("add_history")(line.get());
    libedit_->function<int(const char*)>("write_history")(history_path_.c_str());
  });
  return typed;
}

void LineEditor::restore_terminal() const {
  if (restore_) restore_();
}

}  // namespace silica::repl
