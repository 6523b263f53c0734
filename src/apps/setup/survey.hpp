#pragma once

#include "apps/setup/registration.hpp"

namespace silica::setup {

/// The state of one client's installation and registration on this machine.
struct ClientState {
  const Client* client;
  ClientPaths paths;
  bool is_found = false;
  std::optional<Registered> entry;
  std::string problem;  ///< Why the entry would not start a working server. Empty if it would.
  std::string remedy;
};

std::vector<ClientState> survey_clients();

/// If the client has our plugin turned on, this returns the command that removes it.
std::optional<std::string> plugin_removal(const Client& client);
/// Returns which of the two to remove if the client also has our plugin, or else an empty string.
std::string advice_on_plugin(const Client& client);

/// Returns the executable path to register. Prefers the one on `PATH` if it resolves to this program, since that path
/// survives an upgrade.
std::string own_path();

}  // namespace silica::setup
