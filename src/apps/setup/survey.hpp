#pragma once

#include "apps/setup/registration.hpp"

namespace silica::setup {

/// How one client stands on this machine.
struct ClientState {
  const Client* client;
  ClientPaths paths;
  bool is_found = false;
  std::optional<Registered> entry;
  std::string problem;  ///< Why it would not start this program on a root that can be served.
  std::string remedy;
};

std::vector<ClientState> survey_clients();

/// The path to register: the one on `PATH` if that leads here, since it outlasts an upgrade.
std::string own_path();

}  // namespace silica::setup
