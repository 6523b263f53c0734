#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "silica/vault.hpp"
#include "workspace/root.hpp"

namespace silica::mcp {

/// Which folder the server serves, decided anew for each call so that a late `init` needs no restart. In order: the
/// named root, `CLAUDE_PROJECT_DIR`, an adopted working folder, and then the client's roots. A root that was served
/// stays served without its vault.yaml, which `git stash -u` takes away.
class ServedRoot {
 public:
  ServedRoot(std::optional<workspace::Root> named, bool hybrid, bool no_init);

  /// Returns whether only the client's roots can tell which folder to serve.
  bool needs_client_roots() const;
  /// Returns the best root, which may still lack a vault.yaml. `client_roots` are `file:` URIs.
  workspace::Root find(const std::vector<std::string>& client_roots = {}) const;
  /// Opens the root's vault on first use, which starts indexing it. Throws `not_initialised`.
  std::shared_ptr<Vault> open(const workspace::Root& root);

 private:
  workspace::Root root_above(const std::string& folder) const;
  bool was_served(const std::string& root) const;
  bool can_serve(const workspace::Root& root) const;

  std::optional<workspace::Root> named_;
  bool hybrid_;
  bool no_init_;
  std::optional<std::string> project_folder_;
  std::string working_folder_;
  mutable std::mutex mutex_;
  std::shared_ptr<Vault> vault_;
};

}  // namespace silica::mcp
