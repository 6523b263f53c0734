#pragma once

#include <optional>
#include <string>
#include <vector>

namespace silica::inline platform {

std::optional<std::string> environment_variable(const char* name);

/// Sets the environment variables that turn off telemetry in the libraries and programs that we use. Changing the
/// environment is safe only before threads start, so `main` calls this first. Later calls do nothing.
void opt_out_of_telemetry();

/// Returns `$HOME`, or else the home folder of the user's account.
std::string home_folder();
/// Returns the user's home folder, or the file system's root if there is no such account.
std::string home_folder_of(const std::string& user);
/// The folder in which desktop programs keep this user's settings.
std::string config_folder();

/// Finds a program on `PATH`. Relative entries are skipped, so that a checkout cannot supply a program.
std::optional<std::string> find_on_path(const std::string& name);

/// Whether poppler's tables for Chinese, Japanese and Korean are installed.
bool has_poppler_data();

}  // namespace silica::inline platform
