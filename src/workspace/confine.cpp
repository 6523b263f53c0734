#include "workspace/confine.hpp"

#include "platform/file.hpp"
#include "util/error.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "util/utf8.hpp"
#include "workspace/secrets.hpp"

namespace silica::workspace {
namespace {

std::string shown(std::string_view path) {
  return shorten(repair_utf8(path), 200);
}

Error outside_root(const std::string& root, std::string_view path) {
  return {ErrorCode::out_of_root, str_cat(shown(path), " leads outside the root; give a path inside ", root)};
}

/// Resolves links as `real_path` does, but goes on past what does not exist, so that a dangling link is judged by where
/// it points.
std::string resolve(std::string resolved, std::string_view path, int& links_left) {
  const auto absolute = AbsolutePath::parse(path);
  if (absolute) resolved = absolute->root().text();
  for (const std::string_view name : split(absolute ? absolute->below_root() : path, '/')) {
    if (name == ".") continue;
    if (name == "..") {
      resolved = parent_path(resolved);
      continue;
    }
    if (name.size() > k_max_name_size)
      throw bad_argument(str_cat("a name in ", shown(path), " is over ", k_max_name_size, " bytes"));
    if (!is_valid_name(name))
      throw bad_argument(str_cat(shown(name), " is not a name that a file can have on Windows"));
    // Secrets and ignore rules go by a file's own name, and not by another that opens it.
    std::string next = join_path(resolved, stored_name(join_path(resolved, name)));
    if (const auto target = link_target(next)) {
      if (--links_left < 0) throw bad_argument(str_cat(shown(path), " is a link that leads round in a circle"));
      next = resolve(resolved, *target, links_left);
    }
    resolved = std::move(next);
  }
  return resolved;
}

FileType existing_type(const std::string& root, const std::string& path) {
  std::error_code error;
  if (const auto info = file_info(join_path(root, path), &error)) return info->type;
  if (!means_absent(error)) throw bad_argument(SystemError("read", shown(path), error).what());
  throw Error(ErrorCode::not_found,
              str_cat(shown(path), " does not exist; paths start at the root, and `files` lists what is there"));
}

}  // namespace

std::string confine(const std::string& root, std::string_view path) {
  if (path.size() > k_max_path_size) throw bad_argument(str_cat("the path is over ", k_max_path_size, " bytes"));
  if (contains(path, '\0')) throw bad_argument("the path holds a NUL character");
  // Even to look at `//host/share` would connect to that host, and Windows would log the user in there.
  const auto absolute = AbsolutePath::parse(path);
  if (absolute && absolute->root().text().starts_with("//") && !AbsolutePath(root).root().path_to(*absolute))
    throw outside_root(root, path);
  int links_left = 40;
  auto inside = AbsolutePath(root).path_to(AbsolutePath(resolve(root, with_forward_slashes(path), links_left)));
  if (!inside) throw outside_root(root, path);
  return *std::move(inside);
}

std::string confine_file(const std::string& root, std::string_view path) {
  if (path.empty()) throw bad_argument("the path is empty; give a file's path from the root");
  std::string relative = confine(root, path);
  const FileType type = existing_type(root, relative);
  if (type == FileType::folder) throw bad_argument(str_cat(shown(path), " is a folder; list it with `files`"));
  if (type != FileType::regular) throw bad_argument(str_cat(shown(path), " is a pipe, socket or device, not a file"));
  if (is_secret_path(relative) || is_secret_path(file_name(path))) {
    throw bad_argument(str_cat(shown(path), " is named like a secret, and secrets are never served"));
  }
  return relative;
}

std::string confine_folder(const std::string& root, std::string_view path) {
  std::string relative = confine(root, path);
  if (existing_type(root, relative) != FileType::folder) {
    throw bad_argument(str_cat(shown(path), " is not a folder; give a folder's path from the root"));
  }
  return relative;
}

}  // namespace silica::workspace
