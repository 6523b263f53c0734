#pragma once

#include <span>
#include <string>
#include <string_view>

#include "config_edit/syntax.hpp"

namespace silica::setup {

/// Where one user's client keeps its things.
struct ClientPaths {
  std::string config;
  std::string folder;         ///< If this or `config` exists, the client is installed.
  std::string skills;         ///< Empty if it reads none.
  std::string former_skills;  ///< Where 0.11 put them, if elsewhere.
  std::string guidance;
};

struct Client {
  /// How the servers under `container` are arranged.
  enum class Form : uint8_t {
    by_key,
    by_name,  ///< a list of entries that each have a `name`
    patches,  ///< dsh's list of patches
    in_text,  ///< a string that holds JSON
  };
  /// What the entry says about the root, unless the user names one.
  enum class Root : uint8_t {
    found,     ///< nothing: the client starts the server in the project
    variable,  ///< `${workspaceFolder}`
    pinned,    ///< the client has no project
  };

  std::string_view name;
  ClientPaths (*paths)();
  const config_edit::Syntax* syntax;
  std::string_view container;  ///< Keys, separated by spaces.
  std::string_view entry;      ///< JSON. The command and its arguments are filled in.
  Form form = Form::by_key;
  Root root = Root::found;
  std::string_view advice = {};    ///< What the user does next, if not just a restart.
  std::string_view required = {};  ///< JSON: top-level keys that the file needs. A null one cannot be made up.
};

std::span<const Client> clients();

/// The client as it reads this file, since one of them takes two formats.
Client for_config(const Client& client, std::string_view config);

}  // namespace silica::setup
