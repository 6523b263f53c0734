#include "workspace/workspace.hpp"

#include "util/hash.hpp"
#include "util/path.hpp"

namespace silica::workspace {

Workspace::Workspace(std::string root_path, const Settings& user_settings)
    : root(std::move(root_path)),
      settings(user_settings),
      config(load_config(root, settings)),
      state_folder(join_path(states_folder(settings), hex(hash_bytes(root)))) {}

Workspace Workspace::for_named(std::string path) const {
  Workspace part = *this;
  part.state_folder = join_path(state_folder, "named/" + hex(hash_bytes(path)));
  part.named = std::move(path);
  return part;
}

std::string states_folder(const Settings& settings) {
  return join_path(settings.home(), "roots");
}

}  // namespace silica::workspace
