#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace silica::inline platform {

std::optional<std::string> environment_variable(const char* name);
/// This is safe only before threads start.
void set_environment_variable(const char* name, const std::string& value);

inline constexpr std::array k_telemetry_switches{"ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY", "DO_NOT_TRACK"};

/// Sets the environment variables that turn off telemetry in the libraries and programs that we use. Changing the
/// environment is safe only before threads start, so `main` calls this first. Later calls do nothing.
void opt_out_of_telemetry();

/// Returns `$HOME`, or else the home folder of the user's account. On Windows it is `%USERPROFILE%`.
std::string home_folder();
/// Returns the user's home folder, or the file system's root if there is no such account.
std::string home_folder_of(const std::string& user);
std::string temporary_folder();

/// Finds a program on `PATH`. Relative entries are skipped, so that a checkout cannot supply a program.
std::optional<std::string> find_on_path(const std::string& name);

/// Returns the file of an installed font that has Chinese, Japanese and Korean characters.
std::optional<std::string> asian_system_font();

}  // namespace silica::inline platform
