#include "platform/temp_dir.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "platform/file.hpp"
#include "platform/path.hpp"
#include "platform/posix/descriptors.hpp"
#include "platform/process.hpp"

namespace silica::inline platform {

TempDir::TempDir() {
  const std::string parent = real_path(environment_variable("TMPDIR").value_or("/tmp")).value_or("/tmp");
  path_ = join_path(parent, "silica-XXXXXX");
  if (mkdtemp(path_.data()) == nullptr) throw last_failure("make a folder in", parent);
}

TempDir::~TempDir() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TempDir::operator/(std::string_view name) const {
  return join_path(path_, name);
}

std::vector<std::string> TempDir::files_ending(std::string_view ending) const {
  std::vector<std::string> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(path_)) {
    if (!entry.is_symlink() && entry.is_regular_file() && entry.path().native().ends_with(ending))
      paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  return paths;
}

}  // namespace silica::inline platform
