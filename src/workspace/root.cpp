#include "workspace/root.hpp"

#include "platform/file.hpp"
#include "platform/process.hpp"
#include "util/error.hpp"
#include "util/path.hpp"
#include "util/strings.hpp"
#include "workspace/config.hpp"
#include "workspace/git.hpp"
#include "workspace/settings.hpp"

namespace silica::workspace {

std::optional<Root> named_root(const std::string& flag) {
  const std::string variable = environment_variable("SILICA_VAULT").value_or("");
  for (const auto& [origin, value] : {std::pair("--vault", flag), std::pair("SILICA_VAULT", variable)}) {
    if (value.empty() || is_unexpanded(value)) continue;
    const auto path = real_path(absolute_user_path(value));
    if (!path || !is_folder(*path)) throw bad_argument(str_cat(origin, " names ", value, ", which is not a folder"));
    return Root{*path, true};
  }
  return std::nullopt;
}

Root nearest_root(const std::string& start) {
  return nearest_root(start, is_adopted);
}

Root nearest_root(const std::string& start, const std::function<bool(const std::string&)>& is_root) {
  for (std::string folder = start; !requires_explicit_root(folder); folder = parent_path(folder)) {
    if (is_root(folder)) return {folder};
    if (exists(join_path(folder, ".git"))) break;
  }
  return {start};
}

std::optional<std::string> adopted_by(const std::string& folder) {
  if (exists(join_path(folder, k_config_file))) return folder;
  // vault.yaml is often not committed, so a new worktree lacks it.
  const auto main = in_main_worktree(folder);
  return main && exists(join_path(*main, k_config_file)) ? main : std::nullopt;
}

bool requires_explicit_root(const std::string& folder) {
  return AbsolutePath(folder).is_root() || real_path(home_folder()) == folder;
}

bool is_unexpanded(const std::string& value) {
  return contains(value, "${") && !exists(value);
}

}  // namespace silica::workspace
