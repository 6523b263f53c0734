#pragma once

#include <string>

#include "util/storage.hpp"

namespace silica::setup {

struct Request {
  std::string client;
  std::string config;     ///< A file to edit instead of the client's usual one.
  std::string root;       ///< The absolute root to write into the entry, if any.
  std::string retrieval;  ///< If empty, an existing entry keeps its mode and a new one gets local-hybrid.
  bool dry_run = false;
  bool remove = false;
};

/// Registers the server with a client, or removes it, and returns a report for the user. All edits are prepared before
/// any file is written. Throws Error.
std::string run(const Request& request, Storage& storage);

/// Returns one line per client, with its status and configuration file.
std::string list_clients();

/// Returns the names of all clients and recipes, separated by spaces.
std::string client_names();

}  // namespace silica::setup
