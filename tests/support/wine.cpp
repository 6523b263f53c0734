#include "support/wine.hpp"

#include <cstdlib>

#include "support/locations.hpp"

namespace silica::test {
namespace {

std::string replaced(std::string_view text, const std::string& old, const std::string& fresh) {
  std::string result(text);
  if (!is_under_wine()) return result;
  for (size_t at = result.find(old); at != std::string::npos; at = result.find(old, at + fresh.size()))
    result.replace(at, old.size(), fresh);
  return result;
}

std::string sandbox_prefix() {
  return (std::filesystem::temp_directory_path() / "silica-test-").string();
}

}  // namespace

bool is_under_wine() {
  return silica_program().extension() == ".exe";
}

Launch through_wine(Launch launch) {
  for (std::string& argument : launch.arguments) argument = with_windows_paths(argument);
  for (auto& [name, value] : launch.variables) value = with_windows_paths(value);
  // Wine hides HOME from a program, and gives it this in its place.
  if (launch.variables.contains("HOME")) launch.variables["WINEHOME"] = launch.variables["HOME"];
  for (const char* name : {"WINEPREFIX", "WINEDEBUG", "WINESERVER", "LC_ALL"}) {
    if (const char* value = std::getenv(name)) launch.variables[name] = value;
  }
  launch.arguments.insert(launch.arguments.begin(), launch.program.string());
  const char* const loader = std::getenv("WINELOADER");
  launch.program = loader != nullptr ? loader : "/usr/bin/wine";
  return launch;
}

std::string with_windows_paths(std::string_view text) {
  return replaced(replaced(text, sandbox_prefix(), "Z:" + sandbox_prefix()), "://Z:", ":///Z:");
}

std::string with_linux_paths(std::string_view text) {
  return replaced(text, "Z:" + sandbox_prefix(), sandbox_prefix());
}

}  // namespace silica::test
