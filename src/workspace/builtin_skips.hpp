#pragma once

#include <string_view>

// The files and folders that are skipped unless .silicaignore whitelists them. Each function returns the reason, or an
// empty string.
namespace silica::workspace {

/// `in_project_top` means that the folder is directly in the root or beside a project manifest.
std::string_view builtin_folder_skip(std::string_view name, bool in_project_top);
std::string_view builtin_file_skip(std::string_view name);

/// Whether a file of this name marks the top of a software project.
bool is_project_manifest(std::string_view name);

}  // namespace silica::workspace
