#include "util/path.hpp"

#include "util/strings.hpp"

namespace silica::inline util {

std::string_view file_name(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

std::string_view without_extension(std::string_view path) {
  const std::string_view name = file_name(path);
  const size_t dot = name.rfind('.');
  if (dot == std::string_view::npos || dot == 0) return path;
  return path.substr(0, path.size() - name.size() + dot);
}

std::string extension_of(std::string_view path) {
  return ascii_lower(path.substr(std::min(without_extension(path).size() + 1, path.size())));
}

std::string without_final_slashes(std::string_view path) {
  return std::string(path.substr(0, path.find_last_not_of('/') + 1));
}

std::optional<std::string> normalize_path(std::string_view path) {
  std::vector<std::string_view> names;
  for (const std::string_view name : split(path, '/')) {
    if (name == "..") {
      if (names.empty()) return std::nullopt;
      names.pop_back();
    } else if (name != ".") {
      names.push_back(name);
    }
  }
  return join(names, "/");
}

}  // namespace silica::inline util
