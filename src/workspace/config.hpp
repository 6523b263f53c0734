#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "util/limits.hpp"

namespace silica::workspace {

class Settings;

constexpr const char* k_config_file = "vault.yaml";
constexpr const char* k_ignore_file = ".silicaignore";

/// The `limits` of vault.yaml.
struct Limits {
  uint64_t parse_mib = 2;
  uint64_t source_mib = 8;
  uint64_t prose_mib = 64;
  uint64_t document_mib = 1024;
  uint64_t extracted_mib = 256;
  uint64_t extract_seconds = 120;
  uint64_t extract_memory_mib = 2048;

  bool operator==(const Limits&) const = default;
};

/// A root's configuration, from its vault.yaml.
struct Config {
  bool index_code = true;
  bool use_gitignore = true;
  Limits limits;
  /// A root that has no .silicaignore takes these rules: those of its main worktree, or those that it had before.
  std::string inherited_ignore_rules;

  bool operator==(const Config&) const = default;
};

/// Returns the defaults if the root is not adopted. Throws `bad_argument` if the file is invalid.
Config load_config(const std::string& root, const Settings& settings);

/// Returns the text of the folder's .silicaignore, which is empty if there is none.
std::string ignore_rules_in(const std::string& folder);

/// Builds a `reason` message that names the limit and its key in vault.yaml.
std::string over_limit(std::string_view what, uint64_t limit, std::string_view key);

}  // namespace silica::workspace
