#pragma once

#include "config_edit/syntax.hpp"

namespace silica::config_edit {

/// The keys from the top level down to a value. A list item's key is its index.
using KeyPath = std::vector<std::string>;

/// As the last key of a path, this appends a new item to a list.
constexpr const char* k_append = "-";

KeyPath operator/(KeyPath path, const std::string& key);

/// Edits the text of a configuration file, changing as little as possible. Each edit is parsed again and rejected
/// unless the result equals the old content plus the change. Every method may throw `bad_argument`.
class ConfigText {
 public:
  ConfigText(const Syntax& syntax, std::string_view text);

  std::string text() const { return mark_ + text_; }
  /// Returns the value at `path`, or JSON null if there is none.
  const Json& at(const KeyPath& path) const;

  /// Sets the value at `path`, creating any missing parents.
  void set(const KeyPath& path, const Json& value);
  void remove(const KeyPath& path);

 private:
  /// Returns the nodes along `path`, starting with the root and stopping at the first missing key.
  std::vector<const ConfigNode*> nodes_to(const KeyPath& path) const;
  void accept(const KeyPath& path, const Json& expected, const auto& edit);

  const Syntax& syntax_;
  std::string mark_;  ///< A byte order mark, if there is one.
  std::string text_;
  ConfigNode root_;
  Json value_;
};

}  // namespace silica::config_edit
