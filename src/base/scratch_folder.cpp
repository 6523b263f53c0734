#include "base/scratch_folder.hpp"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/path.hpp"
#include "base/process.hpp"

namespace silica {

ScratchFolder::ScratchFolder() {
  const std::string parent = real_path(environment_variable("TMPDIR").value_or("/tmp")).value_or("/tmp");
  path_ = join_path(parent, "silica-XXXXXX");
  if (mkdtemp(path_.data()) == nullptr) throw SystemError("make a folder in", parent);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string ScratchFolder::operator/(std::string_view name) const {
  return join_path(path_, name);
}

std::vector<std::string> ScratchFolder::files_ending(std::string_view ending) const {
  std::vector<std::string> paths;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(path_)) {
    if (!entry.is_symlink() && entry.is_regular_file() && entry.path().native().ends_with(ending))
      paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  return paths;
}

}  // namespace silica
