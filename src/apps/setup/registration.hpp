#pragma once

#include <optional>

#include "apps/setup/clients.hpp"

// Reads and edits silica-core's entry in a client's configuration text. Every function may throw `bad_argument`.
namespace silica::setup {

/// The program and its arguments.
using CommandLine = std::vector<std::string>;

struct Registered {
  CommandLine command;
  /// From `--vault`, `SILICA_VAULT` or the entry's working folder. Empty if the entry sets none of them.
  std::string root;
  bool is_disabled = false;
};

/// Returns silica-core's entry, if any. Entries written by Silica 0.11 or under the name `silica` also count.
std::optional<Registered> registered_in(const Client& client, std::string_view text);

/// Adds the entry. If one exists already, only its command line is replaced.
std::string with_entry(const Client& client, std::string_view text, const CommandLine& command);
std::string without_entry(const Client& client, std::string_view text);

/// Returns the value of `--flag VALUE` or `--flag=VALUE`, or an empty string if the flag is absent.
std::string flag_value(const CommandLine& command, std::string_view flag);

}  // namespace silica::setup
