#include "platform/temp_dir.hpp"

#include <algorithm>
#include <filesystem>

#include "platform/environment.hpp"
#include "platform/path.hpp"
#include "platform/random.hpp"
#include "platform/storage.hpp"

namespace silica::inline platform {
namespace {

void add_files_ending(const std::string& folder, std::string_view ending, std::vector<std::string>& paths) {
  for (const FolderEntry& entry : list_folder(folder)) {
    if (entry.type == FileType::folder) add_files_ending(join_path(folder, entry.name), ending, paths);
    if (entry.type == FileType::regular && entry.name.ends_with(ending)) paths.push_back(join_path(folder, entry.name));
  }
}

}  // namespace

TempDir::TempDir() : path_(join_path(temporary_folder(), "silica-" + std::to_string(random_number()))) {
  disk_storage().make_folders(path_, k_private_folder);
}

TempDir::~TempDir() {
  std::error_code ignored;
  std::filesystem::remove_all(std::u8string(path_.begin(), path_.end()), ignored);
}

std::string TempDir::operator/(std::string_view name) const {
  return join_path(path_, name);
}

std::vector<std::string> TempDir::files_ending(std::string_view ending) const {
  std::vector<std::string> paths;
  add_files_ending(path_, ending, paths);
  std::ranges::sort(paths);
  return paths;
}

}  // namespace silica::inline platform
