#pragma once

#include <optional>

#include "workspace/root.hpp"

namespace silica::mcp {

struct ServerOptions {
  std::optional<workspace::Root> named_root;
  bool hybrid = false;
  bool no_init = false;   ///< Serve the named root even without a vault.yaml.
  bool extended = false;  ///< Serve the link tools too.
  bool as_text = false;
};

/// Serves the tools on stdin and stdout, in both eras of the protocol. At the end of the input it finishes the writes
/// that it has read, answers the other calls unless they are slow, and ends the process, leaving background indexing at
/// its last commit.
[[noreturn]] void serve(const ServerOptions& options);

}  // namespace silica::mcp
