#pragma once

#include <string_view>

// The files and folders that are skipped unless .silicaignore whitelists them. Each function returns the reason, or an
// empty string.
namespace silica::workspace {

/// Dot names are skipped, except those that hold a project's CI or tool settings.
std::string_view hidden_name_skip(std::string_view name, bool is_folder);
/// `may_be_output` means that no git repository decides, and that the folder is in the root or beside a manifest.
std::string_view builtin_folder_skip(std::string_view name, bool may_be_output);
std::string_view builtin_file_skip(std::string_view name);
/// These files are text that a program wrote. They would only spoil a ranking, but `find` looks in them.
std::string_view generated_file_skip(std::string_view name);

/// Whether a file of this name marks the top of a software project.
bool is_project_manifest(std::string_view name);

}  // namespace silica::workspace
