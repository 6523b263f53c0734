#pragma once

#include <string>

#include "util/storage.hpp"

namespace silica::setup {

struct Request {
  std::string client;
  std::string config;     ///< In place of the client's usual file.
  std::string root;       ///< To pin. Absolute.
  std::string retrieval;  ///< Empty keeps that of an existing entry, and is otherwise local-hybrid.
  bool dry_run = false;
  bool remove = false;
};

/// Registers the server with a client, or takes it out, and returns what to tell the user. Every file is read and its
/// new text made before any is written. Throws Error.
std::string run(const Request& request, Storage& storage);

/// A line for each client.
std::string list_clients();

/// With the recipes, separated by spaces.
std::string client_names();

}  // namespace silica::setup
