#pragma once

#include <optional>
#include <string>
#include <vector>

namespace silica::inline platform {

std::optional<std::string> environment_variable(const char* name);

/// Tells the libraries and programs that we load or start to send no usage data. They read that from the environment,
/// which is safe to change only before there are threads. So `main` calls this first, and a later call changes nothing.
void opt_out_of_telemetry();

/// The user's home is `$HOME`, or else the account's.
std::string home_folder();
/// An account that does not exist has the root of the file system as its home.
std::string home_folder_of(const std::string& user);
/// The folder in which desktop programs keep this user's settings.
std::string config_folder();

/// The program's file in the first folder of `PATH` that has it. Relative folders are skipped, so that a checkout
/// cannot supply a program.
std::optional<std::string> find_on_path(const std::string& name);

/// Whether poppler's tables for Chinese, Japanese and Korean are installed.
bool has_poppler_data();

}  // namespace silica::inline platform
