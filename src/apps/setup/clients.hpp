#pragma once

#include <span>
#include <string>
#include <string_view>

#include "config_edit/syntax.hpp"
#include "platform/system.hpp"

namespace silica::setup {

/// Where an MCP client keeps the user's files.
struct ClientPaths {
  std::string config;
  std::string folder;         ///< If this or `config` exists, the client is installed.
  std::string skills;         ///< The skills folder. Empty if the client reads no skills.
  std::string former_skills;  ///< The skills folder that Silica 0.11 used, if it differs.
  std::string guidance;
};

struct Client {
  /// How the servers under `container` are arranged.
  enum class Form : uint8_t {
    by_key,
    by_name,  ///< A list of entries that each have a `name`.
    patches,  ///< dsh's list of patches.
    in_text,  ///< A string that contains JSON.
  };
  /// How the entry specifies the root when the user does not name one.
  enum class Root : uint8_t {
    found,     ///< It gives none, because the client starts the server in the project.
    variable,  ///< It uses `${workspaceFolder}`.
    pinned,    ///< It gives a fixed path, because the client has no project folder.
  };

  std::string_view name;
  ClientPaths (*paths)(System);
  const config_edit::Syntax* syntax;
  std::string_view container;  ///< The keys that lead to the servers, separated by spaces.
  std::string_view entry;      ///< A JSON template, to which the command and its arguments are added.
  Form form = Form::by_key;
  Root root = Root::found;
  std::string_view advice = {};  ///< What the user must do next, if a restart is not enough.
  /// JSON with the top-level keys that the file needs and their defaults. A null value means that there is no default.
  std::string_view required = {};
};

std::span<const Client> clients();

/// Returns the client adjusted for the format of the file `config`, since one client accepts two formats.
Client for_config(const Client& client, std::string_view config);

}  // namespace silica::setup
