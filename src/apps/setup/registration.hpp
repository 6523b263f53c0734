#pragma once

#include <optional>

#include "apps/setup/clients.hpp"

// Our entry in the text of a client's configuration. Everything throws `bad_argument`, with the cause.
namespace silica::setup {

/// The program and its arguments.
using CommandLine = std::vector<std::string>;

struct Registered {
  CommandLine command;
  std::string root;  ///< As `--vault`, `SILICA_VAULT` or the entry's working folder gives it; empty if none does.
  bool is_disabled = false;
};

/// Our entry, or that of 0.11 or of the older `silica`.
std::optional<Registered> registered_in(const Client& client, std::string_view text);

/// An entry that is there keeps all but its command line.
std::string with_entry(const Client& client, std::string_view text, const CommandLine& command);
std::string without_entry(const Client& client, std::string_view text);

/// The value of `--flag VALUE` or `--flag=VALUE`; empty if it is not there.
std::string flag_value(const CommandLine& command, std::string_view flag);

}  // namespace silica::setup
