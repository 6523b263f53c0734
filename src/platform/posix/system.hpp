#pragma once

#include <sys/stat.h>
#include <sys/types.h>

#include <array>

#include "platform/file.hpp"
#include "platform/process.hpp"

// Linux and macOS each do these in their own way. Those that return an int fail as system calls do, with -1 and errno.
namespace silica::inline platform {

timespec modified_time(const struct stat& status);
timespec changed_time(const struct stat& status);

/// Fails if any name in the path is a symlink.
int open_without_links(const std::string& path, int flags);
/// Returns every entry but `.` and `..`. A type that the folder does not store is `special`.
std::vector<FolderEntry> read_entries(int folder);
FileType type_of_entry(unsigned char stored_type);

std::vector<std::pair<std::string, std::string>> read_attributes(const std::string& path);
void write_attribute(int file, const std::string& name, const std::string& value);

/// Fails if `to` exists.
int rename_exclusively(const std::string& from, const std::string& to);
/// Returns only once the data would survive a loss of power.
int sync_to_disk(int file);

/// Neither end is inherited by a program that we start.
int make_private_pipe(std::array<int, 2>& ends);
char** own_environment();
/// Runs in a child before it starts its program, and so makes only system calls. It sees to it that the child does not
/// outlive its parent for long, and keeps to its memory.
void confine_child(const Command& command, pid_t parent);
/// Returns whether the child has passed a limit on memory that the system does not enforce by itself.
bool is_over_memory(const Command& command, pid_t child);

}  // namespace silica::inline platform
