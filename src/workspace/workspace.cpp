#include "workspace/workspace.hpp"

#include "base/hash.hpp"
#include "base/path.hpp"

namespace silica {

Workspace::Workspace(std::string root_path, const Settings& user_settings)
    : root(std::move(root_path)),
      settings(user_settings),
      config(load_config(root, settings)),
      state_folder(join_path(states_folder(), hex(hash_bytes(root)))) {}

std::string Workspace::states_folder() const {
  return join_path(settings.home(), "roots");
}

}  // namespace silica
