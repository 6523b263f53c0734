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

void opt_out_of_telemetry() {
  for (const char* name : {"ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY", "DO_NOT_TRACK"}) {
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

std::string config_folder() {
  const std::string named = environment_variable("XDG_CONFIG_HOME").value_or("");
  return is_absolute(named) ? named : join_path(home_folder(), ".config");
}

std::optional<std::string> find_on_path(const std::string& name) {
  std::istringstream folders(environment_variable("PATH").value_or(""));
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (std::string path = join_path(folder, name); is_absolute(folder) && may_run(path)) return path;
  }
  return std::nullopt;
}

bool has_poppler_data() {
  return is_folder("/usr/share/poppler/cMap") || is_folder("/usr/local/share/poppler/cMap");
}

}  // namespace silica::inline platform
