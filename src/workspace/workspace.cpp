#include "workspace/workspace.hpp"

#include "util/hash.hpp"
#include "util/path.hpp"

namespace silica::workspace {

Workspace::Workspace(std::string root_path, const Settings& user_settings)
    : root(std::move(root_path)),
      settings(user_settings),
      config(load_config(root, settings)),
      state_folder(join_path(states_folder(settings), hex(hash_bytes(root)))) {}

std::string states_folder(const Settings& settings) {
  return join_path(settings.home(), "roots");
}

}  // namespace silica::workspace
