#pragma once

#include <map>
#include <string>
#include <string_view>

namespace silica::workspace {

/// The user's settings, from the environment and then `$SILICA_HOME/.env`. They are never read from a root, so an
/// indexed folder cannot choose a program or a host.
class Settings {
 public:
  Settings();

  /// Returns `$SILICA_HOME` as an absolute path.
  const std::string& home() const { return home_; }
  /// An empty value counts as unset.
  std::string get(const std::string& name, std::string_view fallback = {}) const;
  /// Returns a copy in which `name` has this value, whatever the environment says.
  Settings with(const std::string& name, std::string value) const;

 private:
  std::string home_;
  std::map<std::string, std::string> from_file_;
  std::map<std::string, std::string> fixed_;
};

/// Makes a path absolute, expanding a leading `~`, which MCP clients pass on unexpanded.
std::string absolute_user_path(std::string_view path);

}  // namespace silica::workspace
