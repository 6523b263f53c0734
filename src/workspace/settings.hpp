#pragma once

#include <map>
#include <string>
#include <string_view>

namespace silica::workspace {

/// The user's own settings: the environment, over `$SILICA_HOME/.env`. No file in a root is ever read for them, so
/// a folder cannot choose a program or a host.
class Settings {
 public:
  Settings();

  /// `$SILICA_HOME`, absolute.
  const std::string& home() const { return home_; }
  /// An empty value counts as unset.
  std::string get(const std::string& name, std::string_view fallback = {}) const;
  /// A copy in which `name` has this value, whatever the environment says.
  Settings with(const std::string& name, std::string value) const;

 private:
  std::string home_;
  std::map<std::string, std::string> from_file_;
  std::map<std::string, std::string> fixed_;
};

/// Expands a leading `~`, which clients' configs pass on as it is, and makes the path absolute.
std::string absolute_user_path(std::string_view path);

}  // namespace silica::workspace
