#include "platform/stream.hpp"

#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <array>
#include <semaphore>

#include "platform/environment.hpp"
#include "platform/file.hpp"
#include "platform/path.hpp"
#include "platform/random.hpp"
#include "platform/signals.hpp"
#include "platform/terminal.hpp"
#include "platform/windows/calls.hpp"

namespace silica::inline platform {
namespace {

Stream standard_stream(DWORD which) {
  return Stream(reinterpret_cast<NativeHandle>(GetStdHandle(which)));
}

/// The console belongs to the shell, which gets its code pages back when we end.
class Utf8Console {
 public:
  Utf8Console() {
    SetConsoleCP(CP_UTF8);
    SetConsoleOutputCP(CP_UTF8);
  }
  ~Utf8Console() {
    SetConsoleCP(input_);
    SetConsoleOutputCP(output_);
  }

 private:
  UINT input_ = GetConsoleCP();
  UINT output_ = GetConsoleOutputCP();
};

std::counting_semaphore<> caught_signals(0);
Signals caught_kinds = Signals::interrupt;

BOOL WINAPI note_signal(DWORD event) {
  if (event != CTRL_C_EVENT && caught_kinds == Signals::interrupt) return FALSE;
  caught_signals.release();
  // When its console closes, the process ends as soon as this returns, so it is given time to tidy up.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(3000);
  return TRUE;
}

}  // namespace

std::string Stream::read_some() const {
  std::array<char, 65536> buffer;
  DWORD count = 0;
  // A pipe may deliver a write of no bytes, which is not its end. One that gives nothing else has ended.
  constexpr int k_most_empty_reads = 16;
  for (int reads = GetFileType(raw(native_)) == FILE_TYPE_PIPE ? k_most_empty_reads : 1; reads > 0 && count == 0;
       --reads) {
    if (!ReadFile(raw(native_), buffer.data(), sizeof buffer, &count, nullptr)) break;
  }
  return {buffer.data(), count};
}

std::error_code Stream::write(std::string_view bytes) const {
  for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
    if (!WriteFile(raw(native_), bytes.data(), static_cast<DWORD>(std::min<size_t>(bytes.size(), INT32_MAX)), &count,
                   nullptr))
      return last_error();
  }
  return {};
}

bool Stream::is_terminal() const {
  DWORD mode = 0;
  return GetConsoleMode(raw(native_), &mode);
}

Stream standard_input() {
  return standard_stream(STD_INPUT_HANDLE);
}

Stream standard_output() {
  return standard_stream(STD_OUTPUT_HANDLE);
}

Stream standard_error() {
  return standard_stream(STD_ERROR_HANDLE);
}

void prepare_standard_streams() {
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  for (const Stream stream : {standard_output(), standard_error()}) {
    if (DWORD mode = 0; GetConsoleMode(raw(stream.native()), &mode)) {
      SetConsoleMode(raw(stream.native()), mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
      static const Utf8Console console;
    }
  }
}

std::string read_stream(const std::string& path, size_t most) {
  const Handle file = path.empty() ? Handle() : open_shared(path, GENERIC_READ, 0);
  if (!path.empty() && !file) throw last_failure("read", path);
  if (!path.empty() && is_folder(path)) throw SystemError("read", path, std::errc::is_a_directory);
  const Stream stream = path.empty() ? standard_input() : Stream(file.get());
  std::string bytes;
  for (std::string piece; bytes.size() < most && !(piece = stream.read_some()).empty();) bytes += piece;
  return bytes;
}

/// The C runtime cannot read from memory. A temporary file that is deleted on closing stays in the cache.
std::FILE* open_as_c_file(std::string_view bytes) {
  const std::string path = join_path(temporary_folder(), "silica-" + std::to_string(random_number()));
  std::FILE* file = _wfopen(wide_path(path).c_str(), L"w+bTD");
  if (file == nullptr) return nullptr;
  if (std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() && std::fseek(file, 0, SEEK_SET) == 0)
    return file;
  std::fclose(file);
  return nullptr;
}

void catch_signals(Signals which) {
  caught_kinds = which;
  SetConsoleCtrlHandler(note_signal, TRUE);
}

bool wait_for_signal() {
  caught_signals.acquire();
  return true;
}

/// The console edits lines by itself, and we never change its mode for input.
std::function<void()> save_terminal_mode() {
  if (!standard_output().is_terminal() || !standard_input().is_terminal()) return {};
  return [] {};
}

std::optional<size_t> terminal_columns() {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (GetConsoleScreenBufferInfo(GetStdHandle(STD_OUTPUT_HANDLE), &screen) == 0) return std::nullopt;
  return screen.srWindow.Right - screen.srWindow.Left + 1;
}

void with_utf8_locale(const std::function<void()>& work) {
  work();
}

}  // namespace silica::inline platform
