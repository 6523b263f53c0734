#include "platform/environment.hpp"

#include <pwd.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <sstream>

#include "platform/file.hpp"
#include "platform/path.hpp"

namespace silica::inline platform {

std::optional<std::string> environment_variable(const char* name) {
  const char* value = getenv(name);
  if (value == nullptr) return std::nullopt;
  return value;
}

void set_environment_variable(const char* name, const std::string& value) {
  setenv(name, value.c_str(), 1);
}

void opt_out_of_telemetry() {
  for (const char* name : k_telemetry_switches) {
    if (environment_variable(name) != "1") setenv(name, "1", 1);
  }
}

std::string home_folder() {
  if (auto home = environment_variable("HOME"); home && !home->empty()) return *home;
  passwd account{};
  passwd* found = nullptr;
  std::array<char, 4096> buffer;
  getpwuid_r(getuid(), &account, buffer.data(), buffer.size(), &found);
  return found != nullptr ? found->pw_dir : "/";
}

std::string home_folder_of(const std::string& user) {
  passwd account{};
  passwd* found = nullptr;
  std::array<char, 4096> buffer;
  getpwnam_r(user.c_str(), &account, buffer.data(), buffer.size(), &found);
  return found != nullptr ? found->pw_dir : "/";
}

std::string temporary_folder() {
  return real_path(environment_variable("TMPDIR").value_or("/tmp")).value_or("/tmp");
}

std::optional<std::string> find_on_path(const std::string& name) {
  std::istringstream folders(environment_variable("PATH").value_or(""));
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (std::string path = join_path(folder, name); is_absolute(folder) && may_run(path)) return path;
  }
  return std::nullopt;
}

std::optional<std::string> asian_system_font() {
  for (const char* path :
       {"/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc", "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
        "/usr/share/fonts/google-noto-sans-cjk-fonts/NotoSansCJK-Regular.ttc",
        "/usr/share/fonts/truetype/wqy/wqy-zenhei.ttc", "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc",
        "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
        "/System/Library/Fonts/Supplemental/Arial Unicode.ttf"}) {
    if (const auto real = real_path(path)) return real;
  }
  return std::nullopt;
}

}  // namespace silica::inline platform
